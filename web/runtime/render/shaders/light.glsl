// What native/modules/render/lights.c writes: two texels, and then three for each light. Those with shadows are first.
const float DIRECTIONS = 512.0;

struct Light {
    vec2 place;
    float angle, cone, cone_softness, radius;
    vec3 colour;
    float height, softness;
};

Light read_light(uint index) {
    vec4 place = stoa_numbers(2u + 3u * index), aim = stoa_numbers(3u + 3u * index);
    uvec4 rest = stoa_words(4u + 3u * index);
    vec2 reach = uintBitsToFloat(rest.xy), lamp = stoa_top_halves(rest.w);
    return Light(place.xy + place.zw * stoa_back, aim.x + aim.y * stoa_back, aim.z, aim.w, reach.x,
                 stoa_premultiplied(rest.z).rgb * reach.y, max(lamp.x, 1e-3), max(lamp.y, 0.0));
}

bool casts_shadows(uint index) {
    return float(index) < stoa_numbers(1u).x;
}
