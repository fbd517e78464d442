// Where this pixel is in its pass, from 0 to 1 from the bottom left.
vec2 stoa_on_screen() {
    return (gl_FragCoord.xy - stoa_view[2].xy) / stoa_view[2].zw;
}

vec4 stoa_source(vec2 point) {
    return textureLod(stoa_textures[0], point, 0.0);
}

vec2 stoa_source_texel() {
    return 1.0 / vec2(textureSize(stoa_textures[0], 0));
}
