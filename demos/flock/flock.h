// A murmuration over a valley, and a hawk to fly through it.
#pragma once

#include "stoa/3d.h"

// web/tools/art/valley.ts keeps the land under this, as far out as anything flies.
static const float LOWEST_FLIGHT = 36;

STOA_MODEL(starling, "starling.glb");
STOA_MODEL(hawk, "hawk.glb");

/// Each bird steers in every fourth step, as a real one takes that long to react, and keeps that acceleration between.
STOA_PREFAB(Bird, (f32, vx), (f32, vy), (f32, vz), (f32, ax), (f32, ay), (f32, az), (f32, beat),
            .has = STOA_LIST(Model),
            .values = STOA_VALUES(STOA_USE(Model.asset, starling), (Model.receive_shadow, false)));

STOA_PREFAB(Hawk, (f32, yaw), (f32, pitch), (f32, bank), (f32, speed, 20), (f32, idle, 100),
            .has = STOA_LIST(ModelAnimator),
            .values = STOA_VALUES(STOA_USE(Model.asset, hawk), (ModelAnimator.clip, "glide"),
                                  (ModelAnimator.fade, 0.35f)));

/// The mean of the birds' places.
STOA_STRUCT(Middle, (f32, x), (f32, y, 95), (f32, z));

STOA_EXTERN_BUNDLE(numbers);
STOA_EXTERN_BUNDLE(flocking);
STOA_EXTERN_BUNDLE(hunting);
