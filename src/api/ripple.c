// The public calls that make and change ripples.
#include "core/check.h"
#include "core/growable.h"
#include "render/context.h"

static const cumulus_ripple_desc DEFAULT_DESC = {
    .waves = 3.0F,
    .speed = 100.0F,
    .wavelength = 200.0F,
    .range = 2000.0F,
    .push = 20.0F,
    .lift = 20.0F,
};
static const cml_growable DESC = CML_GROWABLE(cumulus_ripple_desc, DEFAULT_DESC, padding);

void cumulus_ripple_desc_init(cumulus_ripple_desc *desc, size_t size) {
    cml_growable_init(&DESC, desc, size);
}

static cumulus_result read_desc(cml_hooks *hooks, const cumulus_ripple_desc *theirs, bool required,
                                cumulus_ripple_desc *desc) {
    CML_TRY(cml_growable_read(hooks, &DESC, theirs, required, desc));
#define FIELD(name) hooks, "cumulus_ripple_desc." #name, desc->name
    CML_TRY(cml_check_range(FIELD(waves), 1, 1000));
    CML_TRY(cml_check_range(FIELD(start_time), -1e12, 1e12));
    CML_TRY(cml_check_doubles(FIELD(position), 3, -1e12, 1e12));
    CML_TRY(cml_check_range(FIELD(speed), 1e-3F, 1e5));
    CML_TRY(cml_check_range(FIELD(wavelength), 1e-3F, 1e6));
    CML_TRY(cml_check_range(FIELD(range), 1e-3F, 1e6));
    CML_TRY(cml_check_range(FIELD(push), -1e4, 1e4));
    return cml_check_range(FIELD(lift), -1e4, 1e4);
#undef FIELD
}

cumulus_result cumulus_ripple_create(cumulus_context *context, const cumulus_ripple_desc *desc,
                                     cumulus_ripple **ripple) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_edits *edits = &context->edits;
    cumulus_ripple_desc known;
    CML_TRY(cml_check_output(&context->hooks, "ripple", ripple));
    CML_TRY(read_desc(&context->hooks, desc, false, &known));
    if (edits->ripple_count == CUMULUS_MAX_RIPPLES) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_LIMIT,
                        "the context already has %d ripples, which is the limit",
                        CUMULUS_MAX_RIPPLES);
    }
    cumulus_ripple *created = cml_allocate(&context->hooks, sizeof *created, "a ripple");
    if (!created) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    *created = (cumulus_ripple){context, known};
    edits->ripples[edits->ripple_count++] = created;
    edits->progress.jumps++;
    *ripple = created;
    return CUMULUS_OK;
}

void cumulus_ripple_destroy(cumulus_ripple *ripple) {
    if (!ripple) {
        return;
    }
    cml_edits *edits = &ripple->context->edits;
    int kept = 0;
    for (int i = 0; i < edits->ripple_count; i++) {
        if (edits->ripples[i] != ripple) {
            edits->ripples[kept++] = edits->ripples[i];
        }
    }
    edits->ripple_count = kept;
    edits->progress.jumps++;
    cml_release(&ripple->context->hooks, ripple, sizeof *ripple);
}

cumulus_result cumulus_ripple_set(cumulus_ripple *ripple, const cumulus_ripple_desc *desc) {
    if (!ripple) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_ripple_desc known;
    CML_TRY(read_desc(&ripple->context->hooks, desc, true, &known));
    ripple->desc = known;
    ripple->context->edits.progress.jumps++;
    return CUMULUS_OK;
}

cumulus_result cumulus_ripple_get(const cumulus_ripple *ripple, cumulus_ripple_desc *desc) {
    if (!ripple) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    return cml_growable_write(&ripple->context->hooks, &DESC, &ripple->desc, desc);
}
