#include "io/scene/placement_keys.h"

#include "io/scene/placement_search.h"

void cml_io_choose_placement_keys(cml_io_section *section, const double transform[16],
                                  cml_io_placement *placement) {
    if (!cml_io_key_line(section, "transform") && !cml_io_find_placement(transform, placement)) {
        cml_io_section_drop(section, CML_IO_KEYS("position", "rotation", "scale"));
        *placement = (cml_io_placement){.scale = {1.0, 1.0, 1.0}};
    }
}

void cml_io_choose_direction_keys(cml_io_section *section, const char *key,
                                  cml_io_sky_direction *direction) {
    if (!cml_io_key_line(section, key) &&
        !cml_io_find_angles(direction->vector, &direction->elevation, &direction->azimuth)) {
        cml_io_section_drop(section, CML_IO_KEYS("elevation", "azimuth"));
        const cml_io_values *values = &section->values;
        const cml_io_sky_direction *usual =
            section->kind == CML_IO_SUN ? &values->sun.direction : &values->moon.direction;
        direction->elevation = usual->elevation;
        direction->azimuth = usual->azimuth;
    }
}
