// The public calls that make, fill and move sets of billboards.
#include "billboard/bake.h"
#include "billboard/scatter.h"
#include "billboard/upload.h"
#include "core/check.h"
#include "core/growable.h"
#include "gl/state.h"
#include "render/context.h"

static const cumulus_billboards_desc DEFAULT_DESC = {
    .visible = 1, .curved = 1, .opacity = 1.0F, .darkening = 1.0F, .rim = 1.0F, .wind = {8, 0, 0}};
static const cml_growable DESC = CML_GROWABLE(cumulus_billboards_desc, DEFAULT_DESC, wind);

static const cumulus_billboard_atlas DEFAULT_ATLAS = {.columns = 1, .rows = 1};
static const cml_growable ATLAS = CML_GROWABLE(cumulus_billboard_atlas, DEFAULT_ATLAS, side_light);

static const cumulus_billboard_bake DEFAULT_BAKE = {.count = 8, .resolution = 256, .seed = 1};
static const cml_growable BAKE = CML_GROWABLE(cumulus_billboard_bake, DEFAULT_BAKE, volumes);

static const cumulus_billboard DEFAULT_BILLBOARD = {
    .width = 1000.0F, .stretch = 1.0F, .range = 1e12F, .opacity = 1.0F};
static const cml_growable BILLBOARD =
    CML_GROWABLE(cumulus_billboard, DEFAULT_BILLBOARD, from_time_zero);

static const cumulus_billboard_scatter DEFAULT_SCATTER = {.seed = 1,
                                                          .count = 1000,
                                                          .base = 1200.0F,
                                                          .least_width = 400.0F,
                                                          .greatest_width = 5000.0F,
                                                          .range = 48000.0F};
static const cml_growable SCATTER = CML_GROWABLE(cumulus_billboard_scatter, DEFAULT_SCATTER, range);

void cumulus_billboards_desc_init(cumulus_billboards_desc *desc, size_t size) {
    cml_growable_init(&DESC, desc, size);
}

void cumulus_billboard_atlas_init(cumulus_billboard_atlas *atlas, size_t size) {
    cml_growable_init(&ATLAS, atlas, size);
}

void cumulus_billboard_bake_init(cumulus_billboard_bake *bake, size_t size) {
    cml_growable_init(&BAKE, bake, size);
}

void cumulus_billboard_init(cumulus_billboard *billboard, size_t size) {
    cml_growable_init(&BILLBOARD, billboard, size);
}

void cumulus_billboard_scatter_init(cumulus_billboard_scatter *scatter, size_t size) {
    cml_growable_init(&SCATTER, scatter, size);
}

static cumulus_result read_desc(cml_hooks *hooks, const cumulus_billboards_desc *theirs,
                                bool required, cumulus_billboards_desc *desc) {
    CML_TRY(cml_growable_read(hooks, &DESC, theirs, required, desc));
#define FIELD(name) hooks, "cumulus_billboards_desc." #name, desc->name
    CML_TRY(cml_check_choice(FIELD(visible), 1));
    CML_TRY(cml_check_choice(FIELD(curved), 1));
    CML_TRY(cml_check_range(FIELD(opacity), 0, 1));
    CML_TRY(cml_check_range(FIELD(darkening), 0, 1));
    CML_TRY(cml_check_range(FIELD(rim), 0, 100));
    return cml_check_doubles(FIELD(wind), 3, -1000, 1000);
#undef FIELD
}

// A new wind takes effect at `time`, from where the old one had carried the set by then.
static void apply_desc(cumulus_billboards *set, const cumulus_billboards_desc *desc, double time) {
    const cml_vector host_wind = {{CML_XYZ(desc->wind)}};
    cml_vector wind = cml_affine_direction(set->context->space.world_from_axes, host_wind);
    wind.at[1] = 0.0;
    set->desc = *desc;
    if (!cml_vector_equals(wind, set->wind)) {
        set->drift = cml_billboards_drift_at(set, time);
        set->drift_time = time;
        set->wind = wind;
    }
}

cumulus_result cumulus_billboards_create(cumulus_context *context,
                                         const cumulus_billboards_desc *desc,
                                         cumulus_billboards **billboards) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_billboards_desc known;
    CML_TRY(cml_check_output(&context->hooks, "billboards", billboards));
    CML_TRY(read_desc(&context->hooks, desc, false, &known));
    cml_billboard_sets *sets = &context->renderer.billboards;
    int id = 0;
    while (sets->by_id[id]) {
        if (++id == CUMULUS_MAX_BILLBOARD_SETS) {
            return CML_FAIL(&context->hooks, CUMULUS_ERROR_LIMIT,
                            "the context already has %d sets of billboards, which is the limit",
                            CUMULUS_MAX_BILLBOARD_SETS);
        }
    }
    cumulus_billboards *set = cml_allocate(&context->hooks, sizeof *set, "a set of billboards");
    if (!set) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    set->context = context;
    set->id = id;
    apply_desc(set, &known, 0.0);
    *billboards = sets->by_id[id] = set;
    return CUMULUS_OK;
}

static int count_in_others(const cumulus_billboards *set) {
    int count = 0;
    for (int id = 0; id < CUMULUS_MAX_BILLBOARD_SETS; id++) {
        const cumulus_billboards *other = set->context->renderer.billboards.by_id[id];
        count += other && other != set ? other->count : 0;
    }
    return count;
}

void cumulus_billboards_destroy(cumulus_billboards *billboards) {
    if (!billboards) {
        return;
    }
    cumulus_context *context = billboards->context;
    cml_billboard_sets *sets = &context->renderer.billboards;
    if (count_in_others(billboards) == 0) {
        cml_quad_table_release(&sets->table, &context->hooks);
        if (cml_gl_is_current(&context->gl)) {
            cml_buffer_destroy(&context->gl, &sets->buffer);
        }
    }
    cml_sheet_remove(&sets->sheet, &context->gl, billboards->id);
    sets->by_id[billboards->id] = NULL;
    cml_release(&context->hooks, billboards->billboards,
                (size_t)billboards->capacity * sizeof(cml_billboard));
    cml_release(&context->hooks, billboards, sizeof *billboards);
}

cumulus_result cumulus_billboards_set(cumulus_billboards *billboards,
                                      const cumulus_billboards_desc *desc) {
    if (!billboards) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_billboards_desc known;
    CML_TRY(read_desc(&billboards->context->hooks, desc, true, &known));
    apply_desc(billboards, &known, billboards->context->renderer.latest_time);
    return CUMULUS_OK;
}

cumulus_result cumulus_billboards_get(const cumulus_billboards *billboards,
                                      cumulus_billboards_desc *desc) {
    if (!billboards) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    return cml_growable_write(&billboards->context->hooks, &DESC, &billboards->desc, desc);
}

cumulus_result cumulus_billboards_set_atlas(cumulus_billboards *billboards,
                                            const cumulus_billboard_atlas *atlas) {
    if (!billboards) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = billboards->context;
    cumulus_billboard_atlas known;
    CML_TRY(cml_growable_read(&context->hooks, &ATLAS, atlas, true, &known));
    CML_TRY(cml_gl_enter(&context->gl));
    const cumulus_result result =
        cml_billboards_upload(&context->renderer.billboards, &context->gl, billboards->id, &known);
    cml_gl_leave(&context->gl);
    return result;
}

cumulus_result cumulus_billboards_bake_atlas(cumulus_billboards *billboards,
                                             const cumulus_billboard_bake *bake) {
    if (!billboards) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = billboards->context;
    cumulus_billboard_bake known;
    CML_TRY(cml_growable_read(&context->hooks, &BAKE, bake, false, &known));
    CML_TRY(cml_gl_enter(&context->gl));
    const cumulus_result result =
        cml_billboards_bake(&context->renderer.billboards, &context->gl, &context->field,
                            context->renderer.latest_time, billboards, &known);
    cml_gl_leave(&context->gl);
    return result;
}

static cumulus_result check_count(const cumulus_billboards *set, const char *name, size_t count) {
    const int others = count_in_others(set);
    if (count > (size_t)(CUMULUS_MAX_BILLBOARDS - others)) {
        return CML_FAIL(&set->context->hooks, CUMULUS_ERROR_LIMIT,
                        "%s is %llu, and other sets have %d; the limit is %d billboards in all",
                        name, (unsigned long long)count, others, CUMULUS_MAX_BILLBOARDS);
    }
    return CUMULUS_OK;
}

// Gives the set that many billboards, for the caller to fill. On failure it is as it was.
static cumulus_result resize(cumulus_billboards *set, int count) {
    cml_hooks *hooks = &set->context->hooks;
    const size_t size = (size_t)count * sizeof(cml_billboard);
    cml_billboard *larger = NULL;
    if (count > set->capacity) {
        larger = cml_allocate(hooks, size, "billboards");
        if (!larger) {
            return CUMULUS_ERROR_OUT_OF_MEMORY;
        }
    }
    const cumulus_result result = cml_quad_table_reserve(&set->context->renderer.billboards.table,
                                                         hooks, count_in_others(set) + count);
    if (result != CUMULUS_OK) {
        cml_release(hooks, larger, size);
        return result;
    }
    if (larger) {
        cml_release(hooks, set->billboards, (size_t)set->capacity * sizeof(cml_billboard));
        set->billboards = larger;
        set->capacity = count;
    }
    set->count = count;
    return CUMULUS_OK;
}

static cumulus_result read_billboard(cml_hooks *hooks, const cumulus_billboard *array, size_t index,
                                     cumulus_billboard *billboard) {
    // The stride is the caller's struct_size, which reading element 0 has already checked.
    const void *theirs =
        index == 0 ? (const void *)array : (const char *)array + index * array->struct_size;
    CML_TRY(cml_growable_read(hooks, &BILLBOARD, theirs, true, billboard));
#define FIELD(name) hooks, "cumulus_billboard." #name, billboard->name
    CML_TRY(cml_check_doubles(FIELD(position), 3, -1e12, 1e12));
    CML_TRY(cml_check_range(FIELD(width), 1e-3, 1e6));
    CML_TRY(cml_check_range(FIELD(stretch), 0.01, 100));
    CML_TRY(cml_check_range(FIELD(range), 1, 1e12));
    CML_TRY(cml_check_range(FIELD(opacity), 0, 1));
    CML_TRY(cml_check_choice(FIELD(mirrored), 1));
    return cml_check_choice(FIELD(from_time_zero), 1);
#undef FIELD
}

static cumulus_result check_array(cml_hooks *hooks, const cumulus_billboard *array, size_t count) {
    cml_hooks silent = {0};
    for (size_t i = 0; i < count; i++) {
        cumulus_billboard known;
        const cumulus_result result = read_billboard(&silent, array, i, &known);
        if (result != CUMULUS_OK) {
            return CML_FAIL(hooks, result, "billboard %d: %.400s", (int)i, silent.error);
        }
    }
    return CUMULUS_OK;
}

// One of the host's positions, as a set keeps it.
static cml_vector in_plane(const cumulus_context *context, cml_vector position) {
    const cml_vector point = cml_affine_point(context->space.world_from_host, position);
    if (context->space.world != CUMULUS_WORLD_CENTRED) {
        return point;
    }
    const cml_site site = cml_context_site(context, point);
    const cml_projection map = cml_anchor_projection(&context->space, site.radius_m);
    return cml_site_projected(&site, &map);
}

cumulus_result cumulus_billboards_place(cumulus_billboards *billboards,
                                        const cumulus_billboard *array, size_t count) {
    if (!billboards) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = billboards->context;
    CML_TRY(check_count(billboards, "the count", count));
    CML_TRY(check_array(&context->hooks, array, count));
    CML_TRY(resize(billboards, (int)count));
    for (size_t i = 0; i < count; i++) {
        cumulus_billboard known;
        (void)read_billboard(&context->hooks, array, i, &known);
        const cml_vector drift = cml_billboards_drift_at(
            billboards, known.from_time_zero ? 0.0 : context->renderer.latest_time);
        const cml_vector position = {{known.position[0], known.position[1], known.position[2]}};
        billboards->billboards[i] = (cml_billboard){
            .position = cml_vector_difference(in_plane(context, position), drift),
            .width = known.width,
            .stretch = known.stretch,
            .range = known.range,
            .opacity = known.opacity,
            .picture = known.picture,
            .is_mirrored = known.mirrored,
        };
    }
    return CUMULUS_OK;
}

cumulus_result cumulus_billboards_scatter(cumulus_billboards *billboards,
                                          const cumulus_billboard_scatter *scatter) {
    if (!billboards) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_hooks *hooks = &billboards->context->hooks;
    cumulus_billboard_scatter known;
    CML_TRY(cml_growable_read(hooks, &SCATTER, scatter, false, &known));
    CML_TRY(check_count(billboards, "cumulus_billboard_scatter.count", known.count));
    CML_TRY(cml_scatter_check(hooks, &known));
    CML_TRY(resize(billboards, (int)known.count));
    cml_scatter(&known, billboards->billboards);
    return CUMULUS_OK;
}

size_t cumulus_billboards_count(const cumulus_billboards *billboards) {
    return billboards ? (size_t)billboards->count : 0;
}
