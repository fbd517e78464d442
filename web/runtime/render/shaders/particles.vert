// A particle follows from its number and the time alone. native/modules/render/particles.c writes what this reads.
uint seed;

float chance() {
    seed = stoa_hash(seed + 0x9e3779b9u);
    return float(seed >> 8) / 16777216.0;
}

void main() {
    float margin = take_parameters(0u);
    vec4 lives = stoa_numbers(3u);  // life, its variation, speed, its variation
    vec4 source = stoa_numbers(4u); // angle, spread, width, height
    vec4 forces = stoa_numbers(5u); // gravity, drag, spin
    vec4 sizes = stoa_numbers(6u);  // size, its variation, stretch, the length of the last step
    uvec4 modes = stoa_words(9u);   // area, local, animate, the emitter's seed
    uvec4 counts = stoa_words(10u); // the first particle's number, the points of the path, the frames
    uint path = 12u + counts.z, index = uint(gl_VertexID / 6);

    // It was born when the count of those emitted passed the middle of its number. A point has that count, its age and
    // its place, and then its turn and how much more that of the point before is.
    float middle = float(index) + 0.5;
    uint newer = 0u;
    for (uint stride = 16u; stride > 0u; stride /= 2u) {
        if (newer + stride + 1u < counts.y && stoa_numbers(path + 2u * (newer + stride)).x >= middle) newer += stride;
    }
    vec4 after = stoa_numbers(path + 2u * newer), before = stoa_numbers(path + 2u * newer + 2u);
    float share = clamp((after.x - middle) / max(after.x - before.x, 1e-6), 0.0, 1.0);
    vec4 birth = mix(after, before, share);
    seed = stoa_hash(modes.w) ^ (counts.x + index);
    float age = birth.y - sizes.w * stoa_back, life = lives.x * (1.0 - lives.y * chance());
    if (!(age >= 0.0 && age < life)) {
        gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
        return;
    }

    Figure figure = read_figure();
    vec4 shift = stoa_numbers(11u);
    vec2 turns = stoa_numbers(path + 2u * newer + 1u).xy;
    bool local = modes.y != 0u;
    vec2 start = local ? figure.place : from_camera(birth.zw + shift.xy, shift.zw);
    float turn = local ? figure.angle : turns.x + turns.y * share;

    float first = chance(), second = chance();
    vec2 offset = modes.x == 2u ? vec2(first, second) - 0.5 : stoa_heading(first * stoa_tau) * (modes.x == 0u ? sqrt(second) : 1.0) / 2.0;
    vec2 velocity = stoa_heading(source.x + (chance() - 0.5) * source.y);
    velocity *= lives.z * (1.0 - lives.w * chance());
    velocity = stoa_turned(velocity * figure.scale, stoa_heading(turn));
    float scale = max(abs(figure.scale.x), abs(figure.scale.y)), drag = forces.z;
    vec2 gravity = forces.xy * scale;
    // With little drag, the closed form would lose its digits.
    float slowed = drag * age, kept = exp(-slowed);
    float coasted = slowed < 0.02 ? age * (1.0 - slowed / 2.0) : (1.0 - kept) / drag;
    float fallen = slowed < 0.02 ? age * age * (0.5 - slowed / 6.0) : (age - coasted) / drag;
    vec2 centre = start + stoa_turned(offset * source.zw * figure.scale, stoa_heading(turn)) + velocity * coasted + gravity * fallen;
    velocity = velocity * kept + gravity * coasted;

    float stage = 3.0 * age / life;
    int key = min(int(stage), 2);
    vec4 curve = stoa_numbers(7u);
    uvec4 colours = stoa_words(8u);
    vec4 colour = mix(stoa_straight(colours[key]), stoa_straight(colours[key + 1]), stage - float(key));
    float width = sizes.x * (1.0 - sizes.y * chance()) * mix(curve[key], curve[key + 1], stage - float(key)) * scale;
    float angle = chance() * stoa_tau;
    angle = forces.w != 0.0 ? angle + (chance() * 2.0 - 1.0) * forces.w * age : 0.0;

    float pick = modes.z != 0u ? age / life : chance();
    stoa_frame frame = stoa_frame_of(stoa_words(12u + min(uint(pick * float(counts.z)), counts.z - 1u)));
    if (frame.full.x == 0.0) frame = stoa_frame(vec2(0.0), vec2(1.0), vec2(0.0), vec2(1.0), false);
    vec2 unit = vec2(width / frame.full.x);
    if (sizes.z > 0.0 && velocity != vec2(0.0)) {
        angle = atan(velocity.y, velocity.x);
        unit.x += length(velocity) * sizes.z / frame.full.x;
    }
    centre += stoa_turned((frame.trim + (frame.size - frame.full) / 2.0) * unit * vec2(1.0, -1.0), stoa_heading(angle));
    vec2 sides = frame.size * unit;
    if (stoa_pixel_perfect) centre = floor(centre - sides / 2.0 + 0.5) + sides / 2.0;
    put_sprite(centre, frame.rotated ? sides.yx : sides, angle + (frame.rotated ? stoa_tau / 4.0 : 0.0),
               vec4(colour.rgb, 1.0) * colour.a * figure.tint, figure.look, detail_of(frame), margin);
}
