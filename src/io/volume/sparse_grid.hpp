// What OpenVDB and NanoVDB files share: choosing among named sparse grids, and making them dense.
#ifndef CML_IO_VOLUME_SPARSE_GRID_HPP
#define CML_IO_VOLUME_SPARSE_GRID_HPP

#include "io/exceptions.hpp"

#include <array>
#include <cstdint>

#include <functional>
#include <string>
#include <vector>

extern "C" {
#include "io/volume/readers.h"
}

namespace cml_io {

[[noreturn]] void fail_as_corrupt(cml_io_location where, const char *cause);

using Index = std::array<int64_t, 3>;
using Vector = std::array<double, 3>;
// The columns of the affine matrix from a voxel index to metres.
using Transform = std::array<Vector, 4>;
// Called for each active cube: a voxel, or a tile of any level.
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
    bool is_fog = false;
    bool hides_others = false; // the file has grids after it that cannot be found
    Index first = {0, 0, 0};   // the box of its active voxels, which is optional and may be stale
    Index last = {0, 0, 0};
    std::function<SparseGrid()> load; // empty unless it holds floating-point scalars
};

using Lister = std::vector<GridEntry> (*)(const cml_io_file &);

// `name` may be null. No exception leaves it.
cumulus_result read_sparse_file(const cml_io_file &file, Lister list, const char *name,
                                cumulus_grid_file &dense);

} // namespace cml_io

#endif
