// The ways in which a layer's cloud is laid out, each in the file of its name. C and GLSL both
// include this.
#ifndef CML_WEATHER_FORMS_H
#define CML_WEATHER_FORMS_H

#define FORM_HEAP 0
#define FORM_SHEET 1
#define FORM_STORM 2
#define FORM_CIRRUS 3

#endif
