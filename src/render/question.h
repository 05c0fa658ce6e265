// One query, as the kernels take it.
#ifndef CML_RENDER_QUESTION_H
#define CML_RENDER_QUESTION_H

#include "render/context.h"

// For the latest pass, whose volumes are in the renderer's table. The points are the host's.
struct query_record cml_question_of(const cumulus_context *context, const double point[3],
                                    const double end[3]);

#endif
