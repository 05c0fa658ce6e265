// The public calls that make, shape and move disturbers.
#include "core/check.h"
#include "core/growable.h"
#include "render/context.h"

#include <math.h>

static const cumulus_disturber_desc DEFAULT_DESC = {
    .enabled = 1,
    .heal_time = 20.0F,
    .raggedness = 0.5F,
    .rim = 0.5F,
    .transform = CML_IDENTITY_ELEMENTS,
};
static const cml_growable DESC = CML_GROWABLE(cumulus_disturber_desc, DEFAULT_DESC, start_time);

void cumulus_disturber_desc_init(cumulus_disturber_desc *desc, size_t size) {
    cml_growable_init(&DESC, desc, size);
}

static cumulus_result read_desc(cml_hooks *hooks, const cumulus_disturber_desc *theirs,
                                bool required, cumulus_disturber_desc *desc) {
    CML_TRY(cml_growable_read(hooks, &DESC, theirs, required, desc));
#define FIELD(name) hooks, "cumulus_disturber_desc." #name, desc->name
    CML_TRY(cml_check_choice(FIELD(enabled), 1));
    CML_TRY(cml_check_choice(FIELD(has_jumped), 1));
    CML_TRY(cml_check_range(FIELD(heal_time), 0, 3600));
    CML_TRY(cml_check_range(FIELD(margin), 0, 1e4));
    CML_TRY(cml_check_range(FIELD(raggedness), 0, 1));
    CML_TRY(cml_check_range(FIELD(rim), 0, 1));
    CML_TRY(cml_check_affine(FIELD(transform)));
    CML_TRY(cml_check_doubles(FIELD(velocity), 3, -1e4, 1e4));
    return cml_check_range(FIELD(start_time), -1e12, 1e12);
#undef FIELD
}

cumulus_result cumulus_disturber_create(cumulus_context *context,
                                        const cumulus_disturber_desc *desc,
                                        cumulus_disturber **disturber) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_edits *edits = &context->edits;
    cumulus_disturber_desc known;
    CML_TRY(cml_check_output(&context->hooks, "disturber", disturber));
    CML_TRY(read_desc(&context->hooks, desc, false, &known));
    if (edits->disturber_count == CUMULUS_MAX_DISTURBERS) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_LIMIT,
                        "the context already has %d disturbers, which is the limit",
                        CUMULUS_MAX_DISTURBERS);
    }
    cumulus_disturber *created = cml_allocate(&context->hooks, sizeof *created, "a disturber");
    if (!created) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    created->context = context;
    created->desc = known;
    created->disabled_time = -INFINITY;
    created->id = edits->disturber_count++;
    edits->disturbers[created->id] = created;
    *disturber = created;
    return CUMULUS_OK;
}

void cumulus_disturber_destroy(cumulus_disturber *disturber) {
    if (!disturber) {
        return;
    }
    cml_edits *edits = &disturber->context->edits;
    cumulus_disturber *last = edits->disturbers[--edits->disturber_count];
    last->id = disturber->id;
    last->is_hull_sent = false;
    edits->disturbers[last->id] = last;
    edits->progress.jumps++;
    cml_release(&disturber->context->hooks, disturber, sizeof *disturber);
}

cumulus_result cumulus_disturber_set(cumulus_disturber *disturber,
                                     const cumulus_disturber_desc *desc) {
    if (!disturber) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_disturber_desc known;
    CML_TRY(read_desc(&disturber->context->hooks, desc, true, &known));
    // A host may take several steps between two frames.
    known.has_jumped |= disturber->desc.has_jumped;
    const cumulus_disturber_desc *old = &disturber->desc;
    disturber->context->edits.progress.jumps +=
        known.has_jumped || known.enabled != old->enabled || known.heal_time != old->heal_time ||
        known.margin != old->margin || known.raggedness != old->raggedness || known.rim != old->rim;
    disturber->desc = known;
    return CUMULUS_OK;
}

cumulus_result cumulus_disturber_get(const cumulus_disturber *disturber,
                                     cumulus_disturber_desc *desc) {
    if (!disturber) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    return cml_growable_write(&disturber->context->hooks, &DESC, &disturber->desc, desc);
}

cumulus_result cumulus_disturber_set_mesh(cumulus_disturber *disturber, const cumulus_mesh *mesh) {
    if (!disturber) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = disturber->context;
    cml_mesh known;
    CML_TRY(cml_mesh_read(&context->hooks, &context->space, mesh, &known));
    CML_TRY(cml_hull_of_mesh(&context->hooks, &known, &disturber->hull));
    disturber->is_hull_sent = false;
    return CUMULUS_OK;
}

static cumulus_result read_end(cumulus_context *context, const char *name, const double theirs[3],
                               cml_vector *end) {
    if (!theirs) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "%s is NULL", name);
    }
    CML_TRY(cml_check_doubles(&context->hooks, name, theirs, 3, -1e6, 1e6));
    *end = cml_affine_direction(context->space.world_from_axes,
                                (cml_vector){{theirs[0], theirs[1], theirs[2]}});
    return CUMULUS_OK;
}

cumulus_result cumulus_disturber_set_capsule(cumulus_disturber *disturber, const double from[3],
                                             const double to[3], double radius) {
    if (!disturber) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_vector ends[2];
    CML_TRY(read_end(disturber->context, "the capsule's from", from, &ends[0]));
    CML_TRY(read_end(disturber->context, "the capsule's to", to, &ends[1]));
    CML_TRY(cml_check_range(&disturber->context->hooks, "the radius", radius, 1e-3, 1e6));
    disturber->hull = cml_hull_of_capsule(ends[0], ends[1], radius);
    disturber->is_hull_sent = false;
    return CUMULUS_OK;
}

cumulus_result cumulus_disturber_set_sphere(cumulus_disturber *disturber, double radius) {
    const double origin[3] = {0.0, 0.0, 0.0};
    return cumulus_disturber_set_capsule(disturber, origin, origin, radius);
}
