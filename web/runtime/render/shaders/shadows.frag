// A pixel is one direction from one light. It gets the share of the radius at which that meets an occluder, in two bytes.
vec4 area;

bool occluded(vec2 point) {
    vec2 uv = (point - area.xy) / area.zw + 0.5;
    return uv == clamp(uv, 0.0, 1.0) && stoa_source(uv).a > 0.5;
}

void main() {
    uint index = uint(gl_FragCoord.y);
    stoa_colour = vec4(1.0);
    if (!casts_shadows(index)) return;
    area = stoa_numbers(0u);
    Light light = read_light(index);
    vec2 way = stoa_heading(gl_FragCoord.x / DIRECTIONS * stoa_tau);
    float stride = max(1.5 * area.z * stoa_source_texel().x, light.radius / 256.0), reach = 0.0;
    // What the light itself lies in does not stop it.
    while (reach < light.radius && occluded(light.place + way * reach)) reach += stride;
    while (reach < light.radius && !occluded(light.place + way * reach)) reach += stride;
    if (reach >= light.radius) return;
    for (int i = 0; i < 4; i++) {
        stride /= 2.0;
        if (occluded(light.place + way * (reach - stride))) reach -= stride;
    }
    float bytes = reach / light.radius * 255.0;
    stoa_colour.rg = vec2(floor(bytes) / 255.0, fract(bytes));
}
