#include "sky/air_path.h"

cml_air_path cml_air_path_from(const struct air_record *air, double altitude_m,
                               cml_vector direction, bool meets_ground) {
    const double *d = direction.at;
    const double radius_m = air->radius_m + altitude_m;
    const double top_m = (double)air->radius_m + air->height_m;
    // Distances along the ray count from where it passes nearest to the planet's centre.
    const cml_vector nearest = cml_vector_scaled(
        (cml_vector){{-d[1] * d[0], d[0] * d[0] + d[2] * d[2], -d[1] * d[2]}}, radius_m);
    const double nearest_squared = cml_vector_dot(nearest, nearest);
    const double half_chord_m = sqrt(fmax(top_m * top_m - nearest_squared, 0.0));
    const double start_m = fmax(radius_m * d[1], -half_chord_m);
    const double end_m =
        meets_ground ? -sqrt(fmax((double)air->radius_m * air->radius_m - nearest_squared, 0.0))
                     : half_chord_m;
    return (cml_air_path){cml_vector_moved(nearest, direction, start_m), direction,
                          fmax(end_m - start_m, 0.0)};
}

double cml_horizon_sine(const struct air_record *air, double altitude_m) {
    const double cosine = air->radius_m / (air->radius_m + altitude_m);
    return -sqrt(1.0 - cosine * cosine);
}

cml_vector cml_air_densities(const struct air_record *air, double altitude_m) {
    return (cml_vector){
        {exp(-altitude_m / air->rayleigh_height_m), exp(-altitude_m / air->mie_height_m),
         fmax(1.0 - fabs(altitude_m - air->ozone_altitude_m) / air->ozone_half_width_m, 0.0)}};
}

cml_vector cml_air_columns(const struct air_record *air, double altitude_m, cml_vector direction,
                           int steps) {
    const cml_air_path path = cml_air_path_from(air, altitude_m, direction, false);
    cml_vector columns = {{0}};
    // The steps lengthen with the distance.
    for (int i = 0; i < steps; i++) {
        const double share = (i + 0.5) / steps;
        const cml_vector at =
            cml_vector_moved(path.entry, direction, path.length_m * share * share);
        const double at_m = fmax(cml_vector_length(at) - air->radius_m, 0.0);
        columns = cml_vector_moved(columns, cml_air_densities(air, at_m),
                                   2.0 * path.length_m * share / steps);
    }
    return columns;
}

double cml_air_depth(const struct air_record *air, double haze_per_m, cml_vector columns,
                     int channel) {
    const cml_vector per_m = {{air->rayleigh_scattering[channel],
                               air->mie_extinction[channel] + haze_per_m,
                               air->ozone_absorption[channel]}};
    return cml_vector_dot(per_m, columns);
}

double cml_air_transmittance_between(const struct air_record *air, double haze_per_m, double from_m,
                                     double to_m, double length_m) {
    enum { STEPS = 16 };
    const double sag_m = 0.5 * length_m * length_m / air->radius_m;
    cml_vector columns = {{0}};
    for (int i = 0; i < STEPS; i++) {
        const double share = (i + 0.5) / STEPS;
        const double altitude_m = from_m + share * (to_m - from_m - (1.0 - share) * sag_m);
        columns = cml_vector_moved(columns, cml_air_densities(air, fmax(altitude_m, 0.0)),
                                   length_m / STEPS);
    }
    return exp(-cml_air_depth(air, haze_per_m, columns, 1));
}
