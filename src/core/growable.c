#include "core/growable.h"

static cumulus_result check(cml_hooks *hooks, const cml_growable *type, const void *theirs,
                            bool is_input) {
    char message[CML_STRUCT_MESSAGE_SIZE];
    const cumulus_result result = cml_struct_check(type, theirs, is_input, message);
    return result == CUMULUS_OK ? result : CML_FAIL(hooks, result, "%s", message);
}

cumulus_result cml_growable_read(cml_hooks *hooks, const cml_growable *type, const void *theirs,
                                 bool required, void *ours) {
    cml_growable_init(type, ours, type->size);
    if (theirs || required) {
        CML_TRY(check(hooks, type, theirs, true));
    }
    if (theirs) {
        cml_struct_copy(ours, theirs, cml_struct_size(theirs), type->size);
    }
    return CUMULUS_OK;
}

cumulus_result cml_growable_write(cml_hooks *hooks, const cml_growable *type, const void *ours,
                                  void *theirs) {
    CML_TRY(check(hooks, type, theirs, false));
    cml_struct_copy(theirs, ours, cml_struct_size(theirs), type->size);
    return CUMULUS_OK;
}
