// Reads a stoa_instance_3d. The texture's rows are as display/stream.ts lays them out.
uniform highp usampler2D stoaInstances;
uniform float stoaBack;
layout(location = 15) in float stoaFirst;
flat out vec4 stoaTint;
flat out vec3 stoaSurface;

vec3 stoaAxis(uvec4 texel, float change) {
  vec3 now = uintBitsToFloat(texel.xyz & 0xffffff00u);
  vec3 before = now + vec3(ivec3(texel.xyz << 24) >> 24) * change;
  vec3 between = mix(now, before, stoaBack);
  // A turning axis keeps its length.
  return between * (mix(length(now), length(before), stoaBack) / max(length(between), 1e-18));
}

mat4 stoaPlace() {
  int index = int(stoaFirst) + gl_InstanceID;
  ivec2 at = ivec2((index & 511) * 4, index >> 9);
  uvec4 origin = texelFetch(stoaInstances, at, 0);
  uvec4 x = texelFetch(stoaInstances, at + ivec2(1, 0), 0);
  uvec4 y = texelFetch(stoaInstances, at + ivec2(2, 0), 0);
  uvec4 z = texelFetch(stoaInstances, at + ivec2(3, 0), 0);
  vec4 tint = vec4((uvec4(origin.w) >> uvec4(24, 16, 8, 0)) & 255u) / 255.0;
  vec3 curved = pow((tint.rgb + 0.055) / 1.055, vec3(2.4));
  stoaTint = vec4(mix(curved, tint.rgb / 12.92, step(tint.rgb, vec3(0.04045))), tint.a);
  stoaSurface = vec3(vec2(uvec2(z.w, z.w >> 8) & 255u) / 255.0, uintBitsToFloat(z.w & 0xffff0000u));
  vec3 back = uintBitsToFloat(uvec3(x.w << 16, x.w & 0xffff0000u, y.w << 16));
  float change = uintBitsToFloat(y.w & 0xffff0000u);
  return mat4(
    vec4(stoaAxis(x, change), 0), vec4(stoaAxis(y, change), 0), vec4(stoaAxis(z, change), 0),
    vec4(uintBitsToFloat(origin.xyz) + back * stoaBack, 1));
}

// The inverse's transpose, but for a factor above zero.
mat3 stoaNormals(mat3 m) {
  m /= max(max(length(m[0]), length(m[1])), length(m[2]));
  mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  return dot(m[0], cofactors[0]) < 0.0 ? -cofactors : cofactors;
}
