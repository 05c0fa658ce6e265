/* From the angles that people write, in degrees, to the API's vectors and matrices. */
#ifndef CML_IO_SCENE_PLACEMENT_H
#define CML_IO_SCENE_PLACEMENT_H

typedef struct cml_io_placement {
    double position[3];
    double rotation[3]; /* degrees */
    double scale[3];
} cml_io_placement;

double cml_io_radians(double degrees);

/* Azimuth runs clockwise from north (-Z), through east (+X). */
void cml_io_direction_from_angles(double elevation, double azimuth, float direction[3]);

/* Scales, turns about Z, X and Y in that order, then moves. Y is last so that it stays a heading
 * however the cloud is tilted. */
void cml_io_compose_transform(const cml_io_placement *placement, double transform[16]);

#endif
