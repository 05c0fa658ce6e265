// What OpenVDB and NanoVDB files share: named trees of voxels and tiles, of which one, or a Nubis
// field's three, become a dense grid.
#ifndef CML_IO_VOLUME_SPARSE_GRID_HPP
#define CML_IO_VOLUME_SPARSE_GRID_HPP

#include <cumulus/io.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

extern "C" {
#include "io/file.h"
}

namespace cml_io {

// Thrown once the message is written. It stops at read_sparse_file.
struct Failure {
    cumulus_result result;
};

void require(cumulus_result result);
[[noreturn]] void refuse_as_corrupt(cml_io_location where, const char *cause);

using Index = std::array<int64_t, 3>;
using Vector = std::array<double, 3>;
// In metres: a step along each axis of the index, then where index 0 is.
using Transform = std::array<Vector, 4>;
// Takes an active cube: a voxel, or a tile of any level.
using Visit = std::function<void(const Index &corner, int64_t side, float value)>;

struct SparseGrid {
    Transform transform;
    float background;
    std::function<void(const Visit &)> walk;
};

// What a file's header says of a grid.
struct GridEntry {
    std::string name;
    std::string type;
    bool is_level_set = false;
    bool hides_others = false; // the file has grids after it that cannot be found
    Index first = {0, 0, 0};   // the box of its active voxels, which is optional and may be stale
    Index last = {0, 0, 0};
    std::function<SparseGrid()> load; // empty unless the type is one of densities
};

using Lister = std::vector<GridEntry> (*)(const cml_io_file &);

// `name` may be null. No exception leaves it.
cumulus_result read_sparse_file(const cml_io_file &file, Lister list, const char *name,
                                cumulus_grid_file &dense);

} // namespace cml_io

#endif
