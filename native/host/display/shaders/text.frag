#version 300 es
precision highp float;

uniform sampler2D u_atlas;

in vec2 v_texel;
flat in vec4 v_tint;
flat in vec4 v_outline;
flat in vec2 v_pictures_and_cover;

out vec4 o_colour;

vec4 atlas_at(vec2 texel) {
    return textureLod(u_atlas, texel / vec2(textureSize(u_atlas, 0)), 0.0);
}

// The atlas has white letters in a black outline, so that colours can change without drawing them again. Emoji ignore
// the colour of the pen, so what differs in a second copy with black letters is letters, and the rest is emoji.
void main() {
    vec4 white = atlas_at(v_texel);
    float below = v_pictures_and_cover.x;
    vec4 black = below > 0.0 ? atlas_at(v_texel + vec2(0.0, below)) : vec4(0.0);
    float letter = max(white.g - black.g, 0.0);
    vec4 picture = vec4(black.rgb, max(black.a - letter, 0.0));
    float outline = max(white.a - letter - picture.a, 0.0);
    o_colour = v_tint * letter + v_outline * outline + picture * v_tint.a;
    o_colour.a *= v_pictures_and_cover.y;
}
