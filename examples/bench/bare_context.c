#include "bare_context.h"

#include "complain.h"
#include "headless.h"

bool bare_context_create(cumulus_context **context) {
    cumulus_context_desc desc;
    cumulus_context_desc_init(&desc, sizeof desc);
    desc.get_proc_address = headless_get_proc_address;
    const cumulus_result result = cumulus_context_create(&desc, context);
    return result == CUMULUS_OK || COMPLAIN("cannot start: %s", cumulus_result_string(result));
}
