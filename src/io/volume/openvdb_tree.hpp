// The voxels and tiles of one grid in an OpenVDB file.
#ifndef CML_IO_VOLUME_OPENVDB_TREE_HPP
#define CML_IO_VOLUME_OPENVDB_TREE_HPP

#include "io/volume/file_cursor.hpp"

namespace cml_io {

struct TreeEncoding {
    uint32_t compression; // the file's flags
    bool is_double;
    bool is_stored_as_half;
};

// Takes a tree from the cursor. The grid has no transform yet.
SparseGrid read_openvdb_tree(FileCursor &cursor, TreeEncoding encoding);

} // namespace cml_io

#endif
