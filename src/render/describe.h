// The records of one frame of one pass that belong to no other subsystem. Each function is the one
// writer of the record that it returns.
#ifndef CML_RENDER_DESCRIBE_H
#define CML_RENDER_DESCRIBE_H

#include "field/table.h"
#include "gl/target.h"
#include "render/context.h"
#include "render/pass.h"

struct settings_record cml_describe_settings(const cumulus_pass *pass, float step_factor);

// Also sets the renderer's lamps and to_key, and starts the sky's block. The key light has a
// direction even when there is none, since the light cache needs one.
struct lighting_record cml_describe_lighting(cumulus_context *context, const cml_site *site,
                                             float exposure, int debug_view);

struct target_record cml_describe_target(const cumulus_pass *pass, const cml_target *target,
                                         bool is_near_side);

struct field_record cml_describe_field(const cml_field *field, const cml_volume_table *table);

#endif
