// Blurs along one axis. The data has the standard deviation in pixels, for x or else for y.
void main() {
    vec2 deviation = stoa_numbers(0u).xy, stride = sign(deviation) * stoa_source_texel();
    float sigma = max(deviation.x + deviation.y, 1e-3), reach = ceil(3.0 * sigma), total = 0.0;
    stoa_colour = vec4(0.0);
    for (float i = -reach; i <= reach; i++) {
        float weight = exp(-i * i / (2.0 * sigma * sigma));
        stoa_colour += stoa_source(stoa_on_screen() + stride * i) * weight;
        total += weight;
    }
    stoa_colour /= total;
}
