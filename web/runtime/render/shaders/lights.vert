flat out uint index;
out vec2 offset; // From the light, in world units.

void main() {
    index = uint(gl_VertexID / 6);
    Light light = read_light(index);
    offset = corner() * light.radius;
    put(light.place - stoa_camera + offset);
}
