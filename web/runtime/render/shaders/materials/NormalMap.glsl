vec4 shade(vec2 uv) {
    vec4 colour = pixel(uv);
#ifdef NORMALS
    vec4 faces = image(NormalMap.texture, stoa_texel / image_size(NormalMap.texture));
    vec3 own = stoa_unmultiplied(faces) * 2.0 - 1.0;
    if (faces.a > 0.0) normal = vec3(own.x * normalize(stoa_axes[0]) - own.y * normalize(stoa_axes[1]), own.z);
#endif
    return colour;
}
