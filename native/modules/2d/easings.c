// Each family of easings is one curve that starts slowly. The other two are that curve turned about.
#include "stoa/2d/animation.h"
#include "stoa/math.h"

static const float LN_1024 = 6.93147181f;

// A ball that is dropped, and keeps half of its speed at each of three bounces.
static float dropped(float t) {
    float time = t * 2.75f;
    if (time < 1) return time * time;
    float speed = time < 2 ? 0.5f : time < 2.5f ? 0.25f : 0.125f;
    float from_peak = time - (3 - 3 * speed);
    return 1 - speed * speed + from_peak * from_peak;
}

static float exponential(float t) {
    return (stoa_exp(LN_1024 * t) - 1) / 1023;
}

static float ease_in(int family, float t) {
    switch (family) {
    case STOA_EASE_IN_QUAD:
        return t * t;
    case STOA_EASE_IN_CUBIC:
        return t * t * t;
    case STOA_EASE_IN_SINE:
        return 1 - stoa_cos(t * (STOA_PI / 2));
    case STOA_EASE_IN_EXPO:
        return exponential(t);
    case STOA_EASE_IN_BACK:
        return t * t * (t + 1.70158f * (t - 1)); // dips by a tenth
    case STOA_EASE_IN_ELASTIC:
        return exponential(t) * stoa_cos((1 - t) * (STOA_TAU / 0.3f));
    case STOA_EASE_IN_BOUNCE:
        return 1 - dropped(1 - t);
    default:
        return t;
    }
}

float stoa_ease(stoa_easing easing, float t) {
    if (t >= 1) return 1;
    if (!(t > 0) || easing == STOA_EASE_HOLD) return 0;
    if (easing == STOA_EASE_LINEAR || (unsigned)easing >= STOA_EASING_COUNT) return t;
    int turn = (int)((unsigned)easing - STOA_EASE_IN_QUAD) % 3, family = (int)easing - turn;
    if (turn == 0) return ease_in(family, t);
    if (turn == 1) return 1 - ease_in(family, 1 - t);
    return t < 0.5f ? ease_in(family, 2 * t) / 2 : 1 - ease_in(family, 2 - 2 * t) / 2;
}
