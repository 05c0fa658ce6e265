// Uniforms of the billboards' kernels. C and GLSL both include this.
#ifndef CML_BILLBOARD_LOCATIONS_H
#define CML_BILLBOARD_LOCATIONS_H

#define LOCATION_CELL_TO 0
#define LOCATION_SIDE_OFFSET 1
#define LOCATION_CELL_FROM 2
#define LOCATION_CELL_GRID 3
#define LOCATION_VIEW_FORWARD 2
#define LOCATION_VIEW_EXTENT 3
#define LOCATION_KEEPS_HISTORY 0

#endif
