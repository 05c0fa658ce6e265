// The public calls of loading.h.
#include "core/check.h"
#include "gl/precompile.h"
#include "gl/program_cache.h"
#include "gl/state.h"
#include "render/context.h"
#include "render/features.h"

cumulus_result cumulus_context_prepare(cumulus_context *context, uint32_t features,
                                       float *progress) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    const uint32_t unknown = features & ~(uint32_t)CML_ALL_FEATURES;
    if (unknown) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_UNSUPPORTED,
                        "features has the bits 0x%x, which are no cumulus_feature of this release",
                        (unsigned)unknown);
    }
    CML_TRY(cml_check_output(&context->hooks, "progress", progress));
    const cml_kernel *kernels[CML_KERNEL_COUNT];
    cml_kernels_for(features, kernels);
    const unsigned varying = features & CUMULUS_FEATURE_ANY_VOLUMES ? CML_SPECIALIZATIONS - 1 : 0;
    CML_TRY(cml_gl_enter(&context->gl));
    const cumulus_result result = cml_precompile_step(&context->gl, kernels, varying, progress);
    cml_gl_leave(&context->gl);
    return result;
}

cumulus_result cumulus_context_get_programs_size(cumulus_context *context, size_t *size) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    CML_TRY(cml_check_output(&context->hooks, "size", size));
    CML_TRY(cml_gl_enter(&context->gl));
    *size = cml_program_cache_export(&context->gl, NULL);
    cml_gl_leave(&context->gl);
    return CUMULUS_OK;
}

cumulus_result cumulus_context_export_programs(cumulus_context *context, void *bytes, size_t size) {
    size_t needed = 0;
    CML_TRY(cumulus_context_get_programs_size(context, &needed));
    CML_TRY(cml_check_output(&context->hooks, "bytes", bytes));
    if (size < needed) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "size is %llu, but the programs take %llu bytes", (unsigned long long)size,
                        (unsigned long long)needed);
    }
    CML_TRY(cml_gl_enter(&context->gl));
    cml_program_cache_export(&context->gl, bytes);
    cml_gl_leave(&context->gl);
    return CUMULUS_OK;
}

cumulus_result cumulus_context_import_programs(cumulus_context *context, const void *bytes,
                                               size_t size) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    if (!bytes) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "bytes is NULL");
    }
    CML_TRY(cml_gl_enter(&context->gl));
    const cumulus_result result = cml_program_cache_import(&context->gl, bytes, size);
    cml_gl_leave(&context->gl);
    return result;
}
