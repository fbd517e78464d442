// Mixes a share of a smaller picture into this one.
void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) sum += stoa_source(stoa_on_screen() + (vec2(i & 1, i >> 1) - 0.5) * stoa_source_texel()).rgb;
    stoa_colour = vec4(sum / 4.0, 1.0) * stoa_numbers(0u).x;
}
