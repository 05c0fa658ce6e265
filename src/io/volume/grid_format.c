#include "io/volume/grid_format.h"

#include "io/path.h"

static const struct {
    const char *extension;
    cml_io_grid_format format;
} formats[] = {
    {".vdb", CML_IO_OPENVDB}, {".nvdb", CML_IO_NANOVDB}, {".f32", CML_IO_RAW},
    {".u16", CML_IO_RAW},     {".u8", CML_IO_RAW},       {".raw", CML_IO_RAW},
    {".png", CML_IO_SLICES},  {".tga", CML_IO_SLICES},   {".bmp", CML_IO_SLICES},
    {".jpg", CML_IO_SLICES},  {".jpeg", CML_IO_SLICES},  {NULL, CML_IO_NO_GRID},
};

cml_io_grid_format cml_io_grid_format_of(const char *path) {
    size_t i = 0;
    while (formats[i].extension && !cml_io_has_extension(path, formats[i].extension)) {
        i++;
    }
    return formats[i].format;
}

cumulus_result cml_io_refuse_grid_format(cml_io_location where) {
    cml_io_report(where, "the name is not that of a volume file, which ends in one of");
    for (size_t i = 0; formats[i].extension; i++) {
        cml_io_report_more(where, " %s", formats[i].extension);
    }
    cml_io_report_more(where, "; a model is read as a mesh");
    return CUMULUS_ERROR_UNSUPPORTED;
}
