#pragma once

/// Names a function that a case calls from JS: `void EXPORT(bare_steps)(uint32_t count)`.
#define EXPORT(name) __attribute__((export_name(#name))) name
