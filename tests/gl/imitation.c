#include "imitation.h"

#include "support/host.h"
#include "support/world.h"

#include <string.h>

cumulus_gl_function load_with_substitutes(void *substitutes, const char *name) {
    for (const substitute *row = substitutes; row->name != NULL; ++row) {
        if (strcmp(row->name, name) == 0) {
            return row->function;
        }
    }
    return headless_get_proc_address(NULL, name);
}

void open_host(headless_profile profile) {
    headless_options options = headless_defaults();
    options.profile = profile;
    options.window_width = WINDOW_WIDTH;
    options.window_height = WINDOW_HEIGHT;
    host_open(options);
}

cumulus_context *world_open_with(const substitute *substitutes) {
    cumulus_context_desc desc = world_desc();
    desc.get_proc_address = load_with_substitutes;
    desc.user = (void *)substitutes;
    return world_open(&desc);
}
