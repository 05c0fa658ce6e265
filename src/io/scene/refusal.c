#include "io/scene/refusal.h"

cml_io_location cml_io_at_key(cml_io_location where, const cml_io_section *section,
                              const char *key) {
    const int line = cml_io_key_line(section, key);
    return cml_io_at_line(where, line ? line : section->line);
}

cumulus_result cml_io_forbid_keys(cml_io_location where, const cml_io_section *section,
                                  const char *const *keys, const char *reason) {
    for (; *keys; keys++) {
        if (cml_io_key_line(section, *keys)) {
            return CML_IO_FAIL(cml_io_at_key(where, section, *keys), CUMULUS_ERROR_FILE, "%s %s",
                               *keys, reason);
        }
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_forward_error(cml_io_location where, const cumulus_context *context,
                                    const cml_io_section *section, cumulus_result result) {
    if (result != CUMULUS_OK) {
        cml_io_report(cml_io_at_line(where, section->line), "[%.80s]: %s", section->title,
                      cumulus_context_error(context));
    }
    return result;
}
