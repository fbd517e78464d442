// The data has the cover, the angle, the TransitionStyle and the tint.
void main() {
    const float SOFT = 0.03;
    vec2 numbers = stoa_numbers(0u).xy, halves = stoa_view[2].zw / 2.0, point = (stoa_on_screen() * 2.0 - 1.0) * halves;
    uvec2 words = stoa_words(0u).zw;
    vec2 way = stoa_heading(numbers.y);
    // The cover at which this pixel goes.
    float due = words.x == 1u ? dot(point, way) / dot(halves, abs(way)) / 2.0 + 0.5 : 1.0 - length(point) / length(halves);
    float cover = words.x == 0u ? numbers.x : (numbers.x * (1.0 + SOFT) - due) / SOFT;
    stoa_colour = stoa_premultiplied(words.y) * clamp(cover, 0.0, 1.0);
}
