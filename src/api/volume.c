// The public calls that make and place volumes.
#include "core/check.h"
#include "core/growable.h"
#include "field/grid.h"
#include "field/shape.h"
#include "gl/state.h"
#include "render/context.h"

static const cumulus_volume_desc DEFAULT_DESC = {
    .visible = 1,
    .extinction = 0.1F,
    .albedo = 1.0F,
    .anisotropy = CML_DROPLET_ANISOTROPY,
    .detail = 1.0F,
    .detail_size = 200.0F,
    .sharpness = 4.0F,
    .transform = CML_IDENTITY_ELEMENTS,
};
static const cml_growable DESC = CML_GROWABLE(cumulus_volume_desc, DEFAULT_DESC, transform);

static const cumulus_grid DEFAULT_GRID = {.cell_size = 8.0,
                                          .local_from_grid = CML_IDENTITY_ELEMENTS};
static const cml_growable GRID = CML_GROWABLE(cumulus_grid, DEFAULT_GRID, stride);

static const cumulus_shape DEFAULT_SHAPE = {
    .seed = 1, .size = {1536.0F, 1024.0F, 1536.0F}, .cell_size = 8.0F, .wispiness = 0.3F};
static const cml_growable SHAPE = CML_GROWABLE(cumulus_shape, DEFAULT_SHAPE, wispiness);

static const cumulus_mesh_cloud DEFAULT_MESH_CLOUD = {
    .seed = 1, .softness = 5.0F, .billow_size = 12.0F, .wispiness = 0.3F};
static const cml_growable MESH_CLOUD =
    CML_GROWABLE(cumulus_mesh_cloud, DEFAULT_MESH_CLOUD, wispiness);

static const cumulus_automaton DEFAULT_AUTOMATON = {
    .seed = 1,
    .size = {1536.0F, 1024.0F, 1536.0F},
    .cell_size = 8.0F,
    .wispiness = 0.3F,
    .initial_vapour = 0.7F,
    .vapour = 0.05F,
    .transition = 0.005F,
    .evaporation = 0.01F,
    .repeats = 1,
    .lifetime = 300.0F,
};
static const cml_growable AUTOMATON =
    CML_GROWABLE(cumulus_automaton, DEFAULT_AUTOMATON, start_time);

void cumulus_volume_desc_init(cumulus_volume_desc *desc, size_t size) {
    cml_growable_init(&DESC, desc, size);
}

void cumulus_grid_init(cumulus_grid *grid, size_t size) {
    cml_growable_init(&GRID, grid, size);
}

void cumulus_shape_init(cumulus_shape *shape, size_t size) {
    cml_growable_init(&SHAPE, shape, size);
}

void cumulus_mesh_cloud_init(cumulus_mesh_cloud *cloud, size_t size) {
    cml_growable_init(&MESH_CLOUD, cloud, size);
}

void cumulus_automaton_init(cumulus_automaton *automaton, size_t size) {
    cml_growable_init(&AUTOMATON, automaton, size);
}

static cumulus_result read_desc(cml_hooks *hooks, const cumulus_volume_desc *theirs, bool required,
                                cumulus_volume_desc *desc) {
    CML_TRY(cml_growable_read(hooks, &DESC, theirs, required, desc));
#define FIELD(name) hooks, "cumulus_volume_desc." #name, desc->name
    CML_TRY(cml_check_choice(FIELD(visible), 1));
    CML_TRY(cml_check_range(FIELD(extinction), 0, 1000));
    CML_TRY(cml_check_range(FIELD(albedo), 0, 1));
    CML_TRY(cml_check_range(FIELD(anisotropy), -0.99, 0.99));
    CML_TRY(cml_check_choice(FIELD(phase), CUMULUS_PHASE_HENYEY_GREENSTEIN));
    CML_TRY(cml_check_range(FIELD(detail), 0, 1));
    CML_TRY(cml_check_range(FIELD(detail_size), 1e-3, 1e6));
    CML_TRY(cml_check_range(FIELD(sharpness), 1, 16));
    CML_TRY(cml_check_doubles(FIELD(wind), 3, -1e4, 1e4));
    return cml_check_affine(FIELD(transform));
#undef FIELD
}

// Ends a call that has entered GL to replace the volume's content, and passes its result on.
static cumulus_result end_fill(cumulus_volume *volume, cumulus_result result) {
    cml_gl_leave(&volume->context->gl);
    cml_volume_place(volume, &volume->context->space);
    return result;
}

cumulus_result cumulus_volume_create(cumulus_context *context, const cumulus_volume_desc *desc,
                                     cumulus_volume **volume) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_volume_desc known;
    CML_TRY(cml_check_output(&context->hooks, "volume", volume));
    CML_TRY(read_desc(&context->hooks, desc, false, &known));
    if (context->field.volume_count - context->field.cascade_count == CUMULUS_MAX_VOLUMES) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_LIMIT,
                        "the context already has %d volumes, which is the limit",
                        CUMULUS_MAX_VOLUMES);
    }
    cumulus_volume *created = cml_allocate(&context->hooks, sizeof *created, "a volume");
    if (!created) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    created->context = context;
    created->desc = known;
    cml_volume_place(created, &context->space);
    cml_field_add(&context->field, created);
    *volume = created;
    return CUMULUS_OK;
}

void cumulus_volume_destroy(cumulus_volume *volume) {
    if (volume) {
        cml_field_remove(&volume->context->field, volume);
        cml_release(&volume->context->hooks, volume, sizeof *volume);
    }
}

cumulus_result cumulus_volume_set(cumulus_volume *volume, const cumulus_volume_desc *desc) {
    if (!volume) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_volume_desc known;
    CML_TRY(read_desc(&volume->context->hooks, desc, true, &known));
    volume->desc = known;
    cml_volume_place(volume, &volume->context->space);
    return CUMULUS_OK;
}

cumulus_result cumulus_volume_get(const cumulus_volume *volume, cumulus_volume_desc *desc) {
    if (!volume) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    return cml_growable_write(&volume->context->hooks, &DESC, &volume->desc, desc);
}

cumulus_result cumulus_volume_get_bounds(const cumulus_volume *volume, double low[3],
                                         double high[3]) {
    if (!volume) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = volume->context;
    if (!low || !high) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "the bounds' %s is NULL",
                        low ? "high" : "low");
    }
    const cumulus_volume whole = cml_volume_uncropped(volume);
    const cml_matrix host_from_cells = cml_matrix_product(
        context->space.host_from_world,
        cml_volume_has_content(volume) ? whole.world_from_cells : whole.world_from_local);
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = high[axis] = host_from_cells.at[axis][3];
        for (int side = 0; side < 3; side++) {
            const double reach = host_from_cells.at[axis][side] * whole.content.cells[side];
            (reach < 0.0 ? low : high)[axis] += reach;
        }
    }
    return CUMULUS_OK;
}

cumulus_result cumulus_volume_set_grid(cumulus_volume *volume, const cumulus_grid *grid) {
    if (!volume) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = volume->context;
    cumulus_grid known;
    CML_TRY(cml_growable_read(&context->hooks, &GRID, grid, true, &known));
    CML_TRY(cml_gl_enter(&context->gl));
    return end_fill(volume,
                    cml_grid_fill(&context->field, &context->gl, &context->space, volume, &known));
}

cumulus_result cumulus_volume_add_keyframe(cumulus_volume *volume, const cumulus_grid *grid,
                                           double time) {
    if (!volume) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = volume->context;
    cumulus_grid known;
    CML_TRY(cml_growable_read(&context->hooks, &GRID, grid, true, &known));
    CML_TRY(cml_check_range(&context->hooks, "the keyframe's time", time, -1e12, 1e12));
    CML_TRY(cml_gl_enter(&context->gl));
    return end_fill(volume,
                    cml_sources_add_keyframe(&context->sources, &context->field, &context->gl,
                                             &context->space, volume, &known, time));
}

cumulus_result cumulus_volume_set_shape(cumulus_volume *volume, const cumulus_shape *shape) {
    if (!volume) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = volume->context;
    cumulus_shape known;
    CML_TRY(cml_growable_read(&context->hooks, &SHAPE, shape, false, &known));
    CML_TRY(cml_gl_enter(&context->gl));
    return end_fill(volume, cml_shape_fill(&context->field, &context->gl, volume, &known));
}

cumulus_result cumulus_volume_set_mesh(cumulus_volume *volume, const cumulus_mesh *mesh,
                                       const cumulus_mesh_cloud *cloud) {
    if (!volume) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = volume->context;
    cumulus_mesh_cloud known;
    cml_mesh triangles;
    CML_TRY(cml_growable_read(&context->hooks, &MESH_CLOUD, cloud, false, &known));
    CML_TRY(cml_mesh_read(&context->hooks, &context->space, mesh, &triangles));
    CML_TRY(cml_gl_enter(&context->gl));
    return end_fill(volume, cml_mesh_fill(&context->sources.meshes, &context->field, &context->gl,
                                          volume, &triangles, &known));
}

cumulus_result cumulus_volume_set_automaton(cumulus_volume *volume,
                                            const cumulus_automaton *automaton) {
    if (!volume) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = volume->context;
    cumulus_automaton known;
    CML_TRY(cml_growable_read(&context->hooks, &AUTOMATON, automaton, false, &known));
    CML_TRY(cml_gl_enter(&context->gl));
    return end_fill(volume, cml_sources_set_automaton(&context->sources, &context->field,
                                                      &context->gl, volume, &known));
}
