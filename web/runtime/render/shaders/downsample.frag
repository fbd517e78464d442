// Halves a picture. With a threshold, it keeps only what is brighter than that.
vec4 brighter(vec4 colour, float threshold) {
    float brightness = max(max(colour.r, colour.g), max(colour.b, 1e-4));
    return threshold > 0.0 ? colour * max(brightness - threshold, 0.0) / (brightness * max(1.0 - threshold, 1e-3)) : colour;
}

void main() {
    float threshold = stoa_numbers(0u).x;
    stoa_colour = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 aside = (vec2(i & 1, i >> 1) - 0.5) * 1.5 * stoa_source_texel();
        stoa_colour += brighter(stoa_source(stoa_on_screen() + aside), threshold) / 4.0;
    }
}
