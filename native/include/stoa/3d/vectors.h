// Vectors, rotations and matrices. Like stoa/math.h, they give the same bits in every build, and loops that use them
// vectorise.
#pragma once

#include "stoa/math.h"

/// A place, a direction or a size.
typedef struct stoa_vec3 {
    float x, y, z;
} stoa_vec3;

/// A rotation, as a quaternion. No rotation is {0, 0, 0, 1}.
typedef struct stoa_quat {
    float x, y, z, w;
} stoa_quat;

/// Where a space lies in another: its origin, and its three unit vectors. They may be sheared.
typedef struct stoa_matrix {
    stoa_vec3 origin, x, y, z;
} stoa_matrix;

/// The direction (0, 1, 0).
#define STOA_UP ((stoa_vec3){0, 1, 0})

/// The sum.
static inline stoa_vec3 stoa_vec3_add(stoa_vec3 a, stoa_vec3 b) {
    return (stoa_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

/// `a` less `b`.
static inline stoa_vec3 stoa_vec3_sub(stoa_vec3 a, stoa_vec3 b) {
    return (stoa_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

/// A vector times a number.
static inline stoa_vec3 stoa_vec3_scale(stoa_vec3 a, float factor) {
    return (stoa_vec3){a.x * factor, a.y * factor, a.z * factor};
}

/// `a`, plus `b` times a number.
static inline stoa_vec3 stoa_vec3_add_scaled(stoa_vec3 a, stoa_vec3 b, float factor) {
    return stoa_vec3_add(a, stoa_vec3_scale(b, factor));
}

/// The dot product.
static inline float stoa_vec3_dot(stoa_vec3 a, stoa_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// The cross product.
static inline stoa_vec3 stoa_vec3_cross(stoa_vec3 a, stoa_vec3 b) {
    return (stoa_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The length.
static inline float stoa_vec3_length(stoa_vec3 a) {
    return stoa_sqrt(stoa_vec3_dot(a, a));
}

/// The same direction with a length of 1. Zero stays zero.
static inline stoa_vec3 stoa_vec3_normalize(stoa_vec3 a) {
    return stoa_vec3_scale(a, 1 / stoa_max(stoa_vec3_length(a), 1e-30f));
}

/// The point a fraction `t` of the way from `a` to `b`.
static inline stoa_vec3 stoa_vec3_lerp(stoa_vec3 a, stoa_vec3 b, float t) {
    return stoa_vec3_add_scaled(a, stoa_vec3_sub(b, a), t);
}

/// The same rotation with a length of 1. All zeros give no rotation.
static inline stoa_quat stoa_quat_normalize(stoa_quat q) {
    float square = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, factor = 1 / stoa_sqrt(stoa_max(square, 1e-30f));
    return (stoa_quat){q.x * factor, q.y * factor, q.z * factor, square > 0 ? q.w * factor : 1};
}

/// A turn about an axis of any length, anticlockwise as seen from its tip.
static inline stoa_quat stoa_quat_axis_angle(stoa_vec3 axis, float angle) {
    stoa_vec3 part = stoa_vec3_scale(stoa_vec3_normalize(axis), stoa_sin(angle / 2));
    return (stoa_quat){part.x, part.y, part.z, stoa_cos(angle / 2)};
}

/// The rotation `b`, and then `a`.
static inline stoa_quat stoa_quat_multiply(stoa_quat a, stoa_quat b) {
    return (stoa_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                       a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/// A turn by `yaw` about y, then by `pitch` about the turned x, and then by `roll` about the turned z.
static inline stoa_quat stoa_quat_euler(float yaw, float pitch, float roll) {
    stoa_quat turned = stoa_quat_multiply((stoa_quat){0, stoa_sin(yaw / 2), 0, stoa_cos(yaw / 2)},
                                          (stoa_quat){stoa_sin(pitch / 2), 0, 0, stoa_cos(pitch / 2)});
    return stoa_quat_multiply(turned, (stoa_quat){0, 0, stoa_sin(roll / 2), stoa_cos(roll / 2)});
}

/// The rotation that undoes this one.
static inline stoa_quat stoa_quat_inverse(stoa_quat q) {
    return (stoa_quat){-q.x, -q.y, -q.z, q.w};
}

/// A vector, turned by a quaternion of length 1.
static inline stoa_vec3 stoa_quat_rotate(stoa_quat q, stoa_vec3 v) {
    stoa_vec3 axis = {q.x, q.y, q.z}, twice = stoa_vec3_scale(stoa_vec3_cross(axis, v), 2);
    return stoa_vec3_add(stoa_vec3_add_scaled(v, twice, q.w), stoa_vec3_cross(axis, twice));
}

/// The rotation a fraction `t` of the short way from `a` to `b`, at an even rate.
static inline stoa_quat stoa_quat_slerp(stoa_quat a, stoa_quat b, float t) {
    stoa_quat turn = stoa_quat_multiply(stoa_quat_inverse(a), b);
    stoa_vec3 axis = {turn.x, turn.y, turn.z};
    float angle = 2 * stoa_atan2(stoa_vec3_length(axis), stoa_abs(turn.w));
    return stoa_quat_normalize(stoa_quat_multiply(a, stoa_quat_axis_angle(axis, (turn.w < 0 ? -angle : angle) * t)));
}

/// The rotation that turns z to `forward`, and y as near to `up` as it can. If the two are parallel, x stays as near to
/// where it was as it can. With no `forward`, z stays.
static inline stoa_quat stoa_quat_look(stoa_vec3 forward, stoa_vec3 up) {
    stoa_vec3 z = stoa_vec3_normalize(forward);
    z.z = stoa_vec3_dot(z, z) > 0 ? z.z : 1;
    stoa_vec3 x = stoa_vec3_cross(stoa_vec3_normalize(up), z);
    float parallel = stoa_vec3_dot(x, x) < 1e-12f ? 1 : 0, along_x = stoa_abs(z.x) > 0.99f ? 1 : 0;
    stoa_vec3 spare = {1 - along_x, 0, along_x};
    x = stoa_vec3_normalize(
        stoa_vec3_add_scaled(x, stoa_vec3_add_scaled(spare, z, -stoa_vec3_dot(spare, z)), parallel));
    stoa_vec3 y = stoa_vec3_cross(z, x);
    // Each row of 4qq' is the quaternion times one of its own parts. This takes a row whose part is large.
    float xx = 1 + x.x - y.y - z.z, yy = 1 - x.x + y.y - z.z, zz = 1 - x.x - y.y + z.z, ww = 1 + x.x + y.y + z.z;
    float xy = x.y + y.x, xz = x.z + z.x, yz = y.z + z.y, xw = y.z - z.y, yw = z.x - x.z, zw = x.y - y.x;
    int back = z.z<0, first = xx> yy, third = zz > ww;
    return stoa_quat_normalize(
        (stoa_quat){back ? (first ? xx : xy) : (third ? xz : xw), back ? (first ? xy : yy) : (third ? yz : yw),
                    back ? (first ? xz : yz) : (third ? zz : zw), back ? (first ? xw : yw) : (third ? zw : ww)});
}

/// The matrix that scales, then turns, and then moves. The quaternion may have any length.
static inline stoa_matrix stoa_matrix_of(stoa_vec3 position, stoa_quat q, stoa_vec3 scale) {
    float factor = 2 / stoa_max(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1e-30f);
    float x = q.x * factor, y = q.y * factor, z = q.z * factor;
    float xx = q.x * x, xy = q.x * y, xz = q.x * z, yy = q.y * y, yz = q.y * z, zz = q.z * z;
    float wx = q.w * x, wy = q.w * y, wz = q.w * z;
    return (stoa_matrix){position, stoa_vec3_scale((stoa_vec3){1 - (yy + zz), xy + wz, xz - wy}, scale.x),
                         stoa_vec3_scale((stoa_vec3){xy - wz, 1 - (xx + zz), yz + wx}, scale.y),
                         stoa_vec3_scale((stoa_vec3){xz + wy, yz - wx, 1 - (xx + yy)}, scale.z)};
}

/// A direction of a matrix's own space, in the outer one.
static inline stoa_vec3 stoa_matrix_direction(stoa_matrix m, stoa_vec3 v) {
    return stoa_vec3_add_scaled(stoa_vec3_add_scaled(stoa_vec3_scale(m.x, v.x), m.y, v.y), m.z, v.z);
}

/// The same, for a point.
static inline stoa_vec3 stoa_matrix_point(stoa_matrix m, stoa_vec3 point) {
    return stoa_vec3_add(m.origin, stoa_matrix_direction(m, point));
}

/// The matrix of a child, given its parent's.
static inline stoa_matrix stoa_matrix_multiply(stoa_matrix parent, stoa_matrix local) {
    return (stoa_matrix){stoa_matrix_point(parent, local.origin), stoa_matrix_direction(parent, local.x),
                         stoa_matrix_direction(parent, local.y), stoa_matrix_direction(parent, local.z)};
}

/// The volume of its unit cube, which is negative if it mirrors.
static inline float stoa_matrix_determinant(stoa_matrix m) {
    return stoa_vec3_dot(m.x, stoa_vec3_cross(m.y, m.z));
}

/// The matrix that undoes this one. It is all zeros if this one is flat.
static inline stoa_matrix stoa_matrix_inverse(stoa_matrix m) {
    float volume = stoa_matrix_determinant(m), factor = stoa_abs(volume) > 1e-36f ? 1 / volume : 0;
    stoa_vec3 a = stoa_vec3_scale(stoa_vec3_cross(m.y, m.z), factor);
    stoa_vec3 b = stoa_vec3_scale(stoa_vec3_cross(m.z, m.x), factor);
    stoa_vec3 c = stoa_vec3_scale(stoa_vec3_cross(m.x, m.y), factor);
    return (stoa_matrix){{-stoa_vec3_dot(a, m.origin), -stoa_vec3_dot(b, m.origin), -stoa_vec3_dot(c, m.origin)},
                         {a.x, b.x, c.x},
                         {a.y, b.y, c.y},
                         {a.z, b.z, c.z}};
}
