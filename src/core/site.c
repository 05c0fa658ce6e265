#include "core/site.h"

cml_site cml_site_of(const cml_space *space, cml_vector point, double radius_m) {
    (void)space;
    const cml_matrix level = cml_translation((cml_vector){{point.at[0], 0.0, point.at[2]}});
    return (cml_site){.point = point,
                      .altitude_m = point.at[1],
                      .radius_m = radius_m,
                      .world_from_level = level,
                      .planet_from_level = level,
                      .planet_from_anchor = cml_scaling(1, 1, 1)};
}
