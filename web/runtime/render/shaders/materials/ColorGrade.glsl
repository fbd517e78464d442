vec3 stoa_look_up(uint table, vec3 colour) {
    vec2 sides = image_size(table);
    vec3 cell = colour * (sides.y - 1.0);
    float square = min(floor(cell.b), sides.y - 2.0);
    vec2 point = vec2(square * sides.y, 0.0) + cell.rg + 0.5;
    return mix(image(table, point / sides).rgb, image(table, (point + vec2(sides.y, 0.0)) / sides).rgb, cell.b - square);
}

vec4 shade(vec2 uv) {
    const vec3 GREY = vec3(0.57735027);
    vec4 colour = pixel(uv);
    // Added light has no alpha to divide by.
    float weight = min(max(max(colour.a, colour.r), max(colour.g, colour.b)), 1.0);
    vec3 own = (colour.rgb / max(weight, 1e-6) * ColorGrade.brightness - 0.5) * ColorGrade.contrast + 0.5;
    own = mix(vec3(dot(own, vec3(0.2126, 0.7152, 0.0722))), own, ColorGrade.saturation);
    vec2 turn = stoa_heading(ColorGrade.hue);
    own = own * turn.x + cross(GREY, own) * turn.y + GREY * dot(GREY, own) * (1.0 - turn.x);
    own = clamp(own * ColorGrade.tint.rgb, 0.0, 1.0);
    if (ColorGrade.table != 0u) own = stoa_look_up(ColorGrade.table, own);
    return vec4(mix(colour.rgb, own * weight, ColorGrade.amount), colour.a);
}
