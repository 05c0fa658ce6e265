// Adds one layer's rain and snow to the answers of queries. It evaluates the weather's function, so
// they are the same from any distance.
#pragma variants(FORM, 3)

#include "output/layout.h"
#include "weather/precipitation_source.glsl"

layout(local_size_x = 32) in;
layout(std430) readonly buffer question_table {
    query_record questions[];
};
layout(std430) buffer answer_table {
    float answers[];
};
layout(std140) uniform parameters {
    int count;
    float freezing_level_m;
};

// About that of the map's texels near the eye, at the default resolution.
const float QUERY_SPACING_M = 64.0;

void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (index >= count) {
        return;
    }
    query_record question = questions[index];
    vec3 up = transform(question.level_from_own, vec4(0.0, 1.0, 0.0, 0.0));
    vec3 way = way_to_source(cross(up, layer.wind_across), question.altitude_m, layer.base_m,
                             freezing_level_m);
    ground under = ground(transform(question.level_from_own, vec4(0.0, 0.0, 0.0, 1.0)) + way, up);
    if (layer.is_on_globe != 0) {
        under.up = normalize(up + way / layer.radius_m);
    }
    vec2 rates = rates_under(source_over(under, QUERY_SPACING_M), question.altitude_m,
                             layer.evaporation_per_m, freezing_level_m);
    answers[ANSWER_RAIN * count + index] += rates.x > 0.0 ? rates.x : 0.0;
    answers[ANSWER_SNOW * count + index] += rates.y > 0.0 ? rates.y : 0.0;
}
