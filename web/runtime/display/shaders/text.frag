// After images.glsl. The atlas is the first texture.
in vec2 stoa_position;
flat in vec4 stoa_tint;
flat in vec4 stoa_outline;
flat in vec2 stoa_pictures_and_cover;

vec4 stoa_atlas(vec2 texel) {
    return textureLod(stoa_textures[0], texel / vec2(textureSize(stoa_textures[0], 0)), 0.0);
}

// The atlas has white letters in a black outline, so that colours can change without drawing them again. Emoji ignore
// the colour of the pen, so what differs in a second copy with black letters is letters, and the rest is emoji.
vec4 stoa_label() {
    vec4 white = stoa_atlas(stoa_position);
    float below = stoa_pictures_and_cover.x;
    vec4 black = below > 0.0 ? stoa_atlas(stoa_position + vec2(0.0, below)) : vec4(0.0);
    float letter = max(white.g - black.g, 0.0);
    vec4 picture = vec4(black.rgb, max(black.a - letter, 0.0));
    float outline = max(white.a - letter - picture.a, 0.0);
    return stoa_tint * letter + stoa_outline * outline + picture * stoa_tint.a;
}

#ifndef MATERIALS
void main() {
    stoa_colour = stoa_label();
    stoa_colour.a *= stoa_pictures_and_cover.y;
}
#endif
