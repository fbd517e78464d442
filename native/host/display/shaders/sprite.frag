#version 300 es
precision highp float;

in vec2 v_position;
flat in vec2 v_radius;
flat in vec4 v_colour;
flat in uint v_shape;

out vec4 o_colour;

const uint SHAPE_CIRCLE = 1u;
const uint SHAPE_GLOW = 2u;

float coverage() {
    vec2 unit = v_position / v_radius;
    float squared = dot(unit, unit);
    if (v_shape == SHAPE_GLOW) {
        float rim = max(1.0 - squared, 0.0);
        return rim * rim / (1.0 + 6.0 * squared);
    }
    if (v_shape == SHAPE_CIRCLE) {
        // The ellipse's equation over its gradient is close to the distance in pixels.
        float reach = sqrt(squared) + 1e-6;
        float outside = (reach - 1.0) * reach / max(length(unit / v_radius), 1e-12);
        return clamp(0.5 - outside, 0.0, 1.0);
    }
    vec2 inside = clamp(v_radius + 0.5 - abs(v_position), 0.0, 1.0);
    return inside.x * inside.y;
}

void main() {
    o_colour = v_colour * coverage();
}
