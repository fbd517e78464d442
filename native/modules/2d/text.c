// Paints each Text as a label, and lists what those in view say.
#include "bundles.h"
#include "jumps.h"
#include "painter.h"
#include "small.h"
#include "stoa/math.h"
#include "stoa/protocol/label_list.h"

// The label list of this presentation, which all its views share.
typedef struct stoa_label_writer {
    stoa_painter *painter;
    size_t used;
} stoa_label_writer;
STOA_SCRATCH(stoa_label_writer, NULL);

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it can't see the bytes of a float.
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
    return hash;
}

// A NaN becomes `low`.
static float limited(float x, float low, float high) {
    return x > low ? stoa_min(x, high) : low;
}

// Only the page knows the fonts, and it culls again exactly. So this allows each byte more ems than fonts take.
STOA_SMALL static float reach_of(const stoa_label *label, const char *text) {
    float line = 0, width = 0, lines = 1;
    for (const char *at = text; *at; at++) {
        line = *at == '\n' ? 0 : line + (*at & 0x80 ? 4 : 1.5f);
        width = stoa_max(width, line);
        lines += *at == '\n' || label->style.wrap_width > 0;
    }
    float across = width * (stoa_abs(label->pivot_x - 0.5f) + 0.5f);
    float down = lines * label->style.line_height * (stoa_abs(label->pivot_y - 0.5f) + 0.5f);
    return (across + down + 3) * label->size + stoa_abs(label->offset_x) + stoa_abs(label->offset_y);
}

// Returns whether it is in view.
STOA_SMALL static bool add_label(stoa_world *world, stoa_label_writer *list, stoa_label *label, const char *text,
                                 stoa_single *paint) {
    label->length = (uint32_t)strlen(text);
    size_t size = (sizeof *label + label->length + 7) & ~(size_t)7;
    paint->reach = reach_of(label, text);
    paint->detail.label[0] = (uint32_t)list->used;
    if (!stoa_paint_single(list->painter, paint)) return false;
    unsigned char *bytes = stoa_buffer(world, STOA_LABEL_LIST_NAME, list->used + size);
    // The instance that was painted would name a label that is not there.
    list->painter->failed = !bytes;
    if (!bytes) return false;
    label->key = hash_bytes(hash_bytes(0xcbf29ce484222325u, &label->style, sizeof label->style), text, label->length);
    stoa_label *listed = (stoa_label *)(bytes + list->used);
    *listed = *label;
    memcpy(listed->text, text, label->length);
    list->used += size;
    return true;
}

STOA_PASS(stoa_paint_texts, Text, (read, WorldTransform, x), (read, WorldTransform, y),
          (read, WorldTransform, rotation), (read, WorldTransform, scale_x), (read, WorldTransform, scale_y),
          (read, WorldTransform, previous_x), (read, WorldTransform, previous_y),
          (read, WorldTransform, previous_rotation), (read, WorldTransform, previous_scale_x),
          (read, WorldTransform, previous_scale_y), (read, Text, text), (read, Text, size), (read, Text, tint),
          (read, Text, pivot_x), (read, Text, pivot_y), (read, Text, offset_x), (read, Text, offset_y), (read, Text, z),
          (read, Text, visible), (read, Text, layer), (read, Text, blend), (read, Text, align),
          (read, Text, line_height), (read, Text, wrap_width), (read, Text, font), (read, Text, typeface),
          (read, Text, weight), (read, Text, italic), (read, Text, outline), (read, Text, outline_tint),
          .each_instance = true) {
    stoa_painter *painter = ((stoa_label_writer *)it.state)->painter;
    stoa_painted_rows rows = {
        {x, y, rotation, scale_x, scale_y},
        stoa_drawn_from(
            world, (stoa_pose_columns){previous_x, previous_y, previous_rotation, previous_scale_x, previous_scale_y},
            it.count),
        tint,
        z,
        visible,
    };
    const stoa_painter_hooks *hooks = painter->hooks;
    const bool shaded = hooks && hooks->styles(painter, &it) && hooks->style_rows(painter, &it, &rows);
    STOA_EACH_FLAG(i, rows.shown, it.count) {
        if (!*text[i] || !(size[i] > 0) || !(rows.tint[i] & 0xff) || !(painter->layers >> stoa_bits_get(layer, i) & 1))
            continue;
        stoa_label label = {
            .style = {.line_height = limited(line_height[i], 0, 100),
                      .wrap_width = limited(wrap_width[i] / size[i], 0, 1e6f),
                      .outline = limited(outline[i], 0, 0.5f),
                      .font = font[i],
                      .weight = (uint16_t)limited(weight[i], 1, 1000),
                      .align = (uint8_t)stoa_bits_get(align, i),
                      .typeface = (uint8_t)stoa_bits_get(typeface, i),
                      .italic = (uint16_t)stoa_bits_get(italic, i)},
            .size = size[i],
            .pivot_x = pivot_x[i],
            .pivot_y = pivot_y[i],
            .offset_x = offset_x[i],
            .offset_y = offset_y[i],
            .outline_tint = outline_tint[i],
        };
        stoa_single paint = {
            .order = stoa_order_of(rows.z[i], painter->sort_by_y ? rows.current.y[i] : 0, STOA_RANK_TEXT, it.depth,
                                   it.entities[i]),
            .current = {rows.current.x[i], rows.current.y[i], rotation[i], scale_x[i], scale_y[i]},
            .previous = {rows.previous.x[i], rows.previous.y[i], rows.previous.rotation[i], rows.previous.scale_x[i],
                         rows.previous.scale_y[i]},
            .tint = rows.tint[i],
            .blend = (Blend)stoa_bits_get(blend, i),
        };
        if (add_label(world, it.state, &label, text[i], &paint) && shaded)
            hooks->style_state(painter, &it, i, stoa_last_state(painter));
    }
}

void stoa_paint_labels(stoa_world *world, stoa_painter *painter, stoa_scene_id scene) {
    stoa_label_writer *list = stoa_state(world, stoa_label_writer);
    list->painter = painter;
    stoa_walk(world, STOA_REF(stoa_paint_texts), scene, list);
}

STOA_TASK(stoa_clear_labels, .phases = STOA_PRESENTATION, .before = STOA_NAMES("stoa_draw"),
          .state = STOA_KIND(stoa_label_writer)) {
    *(stoa_label_writer *)it.state = (stoa_label_writer){0};
}

STOA_BUNDLE(stoa_labels, .components = STOA_LIST(Text), .queries = STOA_LIST(stoa_paint_texts),
            .systems = STOA_LIST(stoa_clear_labels));
