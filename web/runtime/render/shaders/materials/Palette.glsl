vec4 shade(vec2 uv) {
    vec4 colour = pixel(uv);
    vec2 sides = image_size(Palette.colors);
    vec3 own = stoa_unmultiplied(colour) / max(tint, 1e-3);
    for (float column = 0.5; column < min(sides.x, 256.0) && colour.a > 0.0; column++) {
        vec4 listed = image(Palette.colors, vec2(column, 0.5) / sides);
        if (listed.a == 0.0 || distance(stoa_unmultiplied(listed), own) > 1.5 / 255.0) continue;
        return image(Palette.colors, vec2(column, float(Palette.row) + 0.5) / sides) * vec4(tint, 1.0) * colour.a;
    }
    return colour;
}
