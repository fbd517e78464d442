// Reading a batch's own data, for both stages.
const float stoa_tau = 6.28318530718;

uvec4 stoa_words(uint texel) {
    return stoa_read(2, stoa_first.z + texel);
}

vec4 stoa_numbers(uint texel) {
    return uintBitsToFloat(stoa_words(texel));
}

vec2 stoa_top_halves(uint word) {
    return uintBitsToFloat(uvec2(word << 16, word & 0xffff0000u));
}

vec4 stoa_straight(uint colour) {
    return vec4((uvec4(colour) >> uvec4(24, 16, 8, 0)) & 0xffu) / 255.0;
}

vec2 stoa_heading(float angle) {
    return angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
}

uint stoa_hash(uint x) {
    x = (x ^ x >> 16) * 0x7feb352du;
    x = (x ^ x >> 15) * 0x846ca68bu;
    return x ^ x >> 16;
}

// As stoa_frame, in pixels. A rotated one lies a quarter turn clockwise in its image.
struct stoa_frame {
    vec2 origin, size, trim, full;
    bool rotated;
};

vec2 stoa_pair(uint word) {
    return vec2(ivec2(uvec2(word << 16, word)) >> 16);
}

stoa_frame stoa_frame_of(uvec4 words) {
    return stoa_frame(stoa_pair(words.x), stoa_pair(words.y), stoa_pair(words.z), stoa_pair(words.w & 0x7fffffffu), words.w >> 31 != 0u);
}
