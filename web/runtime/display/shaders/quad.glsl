// For the vertex shaders that feed sprite.frag. There are no attributes: each vertex fetches what it needs.
out vec2 stoa_position; // In pixels from the centre, along the instance's own axes.
flat out vec2 stoa_radius;
flat out vec4 stoa_tint;
flat out uint stoa_look;
#ifdef DETAILED
flat out uvec4 stoa_detail;
flat out vec3 stoa_mirror_and_stroke;
#endif

const uint SHAPE_GLOW = 2u;
const uint SHAPE_IMAGE = 4u;
const uint BLEND_ADD = 8u;
const uint HARD_EDGES = 256u;

// Of the two triangles that this vertex belongs to, from -1 to 1.
vec2 corner() {
    return vec2(ivec2(0x32, 0x2c) >> gl_VertexID % 6 & 1) * 2.0 - 1.0;
}

// A point, from the camera. Rounding what moves by its distance keeps it from jittering against a camera that follows
// it. The thresholds lie away from the halves at which things often are.
vec2 from_camera(vec2 point, vec2 motion) {
    vec2 exact = point - stoa_camera + motion * stoa_back;
    if (!stoa_pixel_perfect) return exact;
    return mix(floor(point + 0.625) - floor(stoa_camera + 0.375), floor(exact + 0.625), notEqual(motion, vec2(0.0)));
}

void put(vec2 point) {
    gl_Position = vec4(stoa_turned(point, stoa_world_to_pixels) * stoa_pixels_to_clip, 0.0, 1.0);
}

// `centre` is from the camera. A material may draw `margin` world units beyond the size.
void put_sprite(vec2 centre, vec2 size, float angle, vec4 tint, uint look, uvec4 detail, float margin) {
    // Something thinner than the pixel grid would flicker as it moved: draw it wider and fainter.
    uint shape = look & 7u;
    float scale = length(stoa_world_to_pixels);
    vec2 radius = abs(size) * (0.5 * scale);
    stoa_radius = max(radius, shape == SHAPE_GLOW ? 1.5 : 0.5);
    vec2 thinning = radius / stoa_radius;
    stoa_tint = tint * thinning.x * thinning.y;
    stoa_look = look & 0xffu;

    vec2 side = corner(), axis = vec2(cos(angle), sin(angle));
    float fringe = shape == SHAPE_GLOW ? 0.0 : 0.5;
#ifdef DETAILED
    stoa_detail = detail;
    stoa_mirror_and_stroke = vec3(mix(vec2(1.0), vec2(-1.0), lessThan(size, vec2(0.0))), uintBitsToFloat(detail.x) * scale);
    // Softening the edges of upright images would show the seams between tiles.
    vec2 on_screen = stoa_turned(axis, stoa_world_to_pixels) / scale;
    if (shape == SHAPE_IMAGE && min(abs(on_screen.x), abs(on_screen.y)) < 5e-4) {
        axis = stoa_turned(round(on_screen), stoa_world_to_pixels * vec2(1.0, -1.0) / scale);
        fringe = 0.0;
        stoa_look |= HARD_EDGES;
    }
    if (shape == SHAPE_IMAGE && (stoa_states >> (look >> 5 & 7u) & 1u) != 0u) side = vec2(0.0);
#endif
    stoa_position = side * (stoa_radius + fringe + margin * scale);
    put(centre + stoa_turned(stoa_position / scale, axis));
}
