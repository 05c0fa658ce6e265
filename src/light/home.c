#include "light/home.h"

// Passes whose axes are within this many radians, or about 130 km, share their volumes.
static const double NEIGHBOURLY_TURN = 0.02;

cml_bearing cml_bearing_of(const cml_site *site) {
    return (cml_bearing){cml_matrix_column(site->world_from_level, 0),
                         cml_matrix_column(site->world_from_level, 1)};
}

cml_bearing cml_bearing_turned(cml_bearing bearing, cml_matrix rotation) {
    return (cml_bearing){cml_affine_direction(rotation, bearing.east),
                         cml_affine_direction(rotation, bearing.up)};
}

double cml_bearing_distance(cml_bearing a, cml_bearing b) {
    return fmax(cml_vector_distance(a.east, b.east), cml_vector_distance(a.up, b.up));
}

void cml_home_visit(cml_light_home *home, const void *pass, uint64_t frame,
                    const cml_volume_table *table, int index) {
    if (!table->site.is_centred) {
        return;
    }
    const cml_bearing bearing = cml_bearing_of(&table->site);
    const double distance_m = cml_vector_length(cml_vector_of(table->records[index].centre));
    const bool is_vacant = !home->pass || home->frame + 1 < frame;
    if (is_vacant || home->pass == pass || distance_m < home->distance_m) {
        *home = (cml_light_home){pass, frame, distance_m, bearing, false};
    } else {
        home->is_remote = cml_bearing_distance(bearing, home->bearing) > NEIGHBOURLY_TURN;
    }
}

cml_vector cml_sun_over_cascade(const cml_site *site, const struct volume_record *cascade,
                                cml_vector to_sun) {
    const cml_matrix tilt =
        cml_tilt(-cascade->centre[0] / site->radius_m, -cascade->centre[2] / site->radius_m);
    const cml_vector level = cml_affine_direction(site->eye_from_world, to_sun);
    return cml_affine_direction(site->world_from_eye, cml_affine_direction(tilt, level));
}
