// NanoVDB's own reader and accessors trust every size and offset in a file. So we take only its
// struct layouts and value decoding, and check each node before we enter it.

// In a static link, its inline functions would otherwise merge with those of a host's own version.
#define nanovdb cml_io_nanovdb
#include <nanovdb/NanoVDB.h>
#include <nanovdb/util/GridChecksum.h>
#include <nanovdb/util/IO.h>

#include <cumulus/io.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <set>
#include <type_traits>
#include <vector>

extern "C" {
#include "dense_grid.h"
#include "nanovdb_reader.h"
#include "text.h"
}

namespace {

using Index = std::array<int64_t, 3>;

// Thrown once the message is written. It stops at cml_io_read_nanovdb.
struct Refusal {
    cumulus_result result;
};

void require(cumulus_result result) {
    if (result != CUMULUS_OK) {
        throw Refusal{result};
    }
}

[[noreturn]] void refuse_as_corrupt(cml_io_place place, const char *cause) {
    throw Refusal{CML_IO_FAIL(place, CUMULUS_ERROR_FILE, "the file is corrupt: %s", cause)};
}

// Later releases of NanoVDB change the digit that follows, and keep the layout.
bool has_magic(const void *bytes) {
    return std::memcmp(bytes, "NanoVDB", std::strlen("NanoVDB")) == 0;
}

// ---- The file: segments, each a header, a list of grids, and those grids' bytes.

struct Listing {
    nanovdb::io::MetaData meta;
    nanovdb::io::Codec codec;
    std::array<char, 64> name; // cut short if need be
    uint64_t offset;           // of the grid in the file
};

nanovdb::io::Header read_header(const cml_io_file &file, uint64_t offset) {
    nanovdb::io::Header header;
    require(cml_io_file_read(&file, offset, &header, sizeof header));
    if (!has_magic(&header.magic)) {
        if (offset > 0) {
            refuse_as_corrupt(file.place, "a grid is followed by something else");
        }
        throw Refusal{CML_IO_FAIL(file.place, CUMULUS_ERROR_FILE,
                                  "this is not a NanoVDB file: it does not start with \"NanoVDB\"; "
                                  "nanovdb_convert makes one from an OpenVDB file")};
    }
    if (header.version.getMajor() != NANOVDB_MAJOR_VERSION_NUMBER) {
        throw Refusal{CML_IO_FAIL(file.place, CUMULUS_ERROR_UNSUPPORTED,
                                  "the file has NanoVDB format version %u; this build reads %d",
                                  header.version.getMajor(), NANOVDB_MAJOR_VERSION_NUMBER)};
    }
    return header;
}

std::vector<Listing> list_grids(const cml_io_file &file) {
    std::vector<Listing> grids;
    uint64_t offset = 0;
    do {
        const nanovdb::io::Header header = read_header(file, offset);
        offset += sizeof header;
        const size_t first = grids.size();
        for (unsigned i = 0; i < header.gridCount; i++) {
            Listing grid{};
            grid.codec = header.codec;
            require(cml_io_file_read(&file, offset, &grid.meta, sizeof grid.meta));
            offset += sizeof grid.meta;
            require(cml_io_file_read(&file, offset, grid.name.data(),
                                     std::min<size_t>(grid.meta.nameSize, grid.name.size() - 1)));
            offset += grid.meta.nameSize;
            grids.push_back(grid);
        }
        for (size_t i = first; i < grids.size(); i++) {
            require(cml_io_file_require(&file, offset, grids[i].meta.fileSize));
            grids[i].offset = offset;
            offset += grids[i].meta.fileSize;
        }
    } while (offset < file.size);
    return grids;
}

Listing choose_grid(cml_io_place place, const std::vector<Listing> &grids) {
    if (grids.empty()) {
        throw Refusal{CML_IO_FAIL(place, CUMULUS_ERROR_FILE, "the file holds no grid")};
    }
    for (const Listing &grid : grids) {
        if (grids.size() == 1 || cml_io_same_word(grid.name.data(), "density")) {
            return grid;
        }
    }
    cml_io_report(place, "no grid is named \"density\"; keep just one with nanovdb_convert --grid "
                         "NAME. The file holds");
    for (const Listing &grid : grids) {
        cml_io_report_more(place, " \"%s\"", grid.name.data());
    }
    throw Refusal{CUMULUS_ERROR_UNSUPPORTED};
}

// ---- The tree: a root, two levels of internal nodes, and leaves of 8 x 8 x 8 voxels.

// One grid's bytes, aligned as its nodes need.
class Buffer {
  public:
    Buffer(const cml_io_file &file, const Listing &grid)
        : place_(file.place), size_(static_cast<int64_t>(grid.meta.gridSize)) {
        if (grid.meta.gridSize != grid.meta.fileSize || grid.meta.gridSize == 0) {
            refuse_as_corrupt(place_, "the grid's size is not that of its bytes");
        }
        blocks_.resize(grid.meta.gridSize / sizeof(Block) + 1);
        require(cml_io_file_read(&file, grid.offset, blocks_.data(), grid.meta.gridSize));
    }

    int64_t size() const {
        return size_;
    }

    // The struct at `offset` from `parent`, which is in the buffer, or null for its start.
    template <typename Data>
    const Data &at(const void *parent, int64_t offset, uint64_t size = sizeof(Data)) const {
        const char *start = reinterpret_cast<const char *>(blocks_.data());
        const int64_t base = parent ? static_cast<const char *>(parent) - start : 0;
        if (offset < -base || offset > size_ - base || offset % NANOVDB_DATA_ALIGNMENT != 0 ||
            size > static_cast<uint64_t>(size_ - base - offset)) {
            refuse_as_corrupt(place_, "a node lies outside the grid's bytes");
        }
        return *reinterpret_cast<const Data *>(start + base + offset);
    }

  private:
    struct alignas(NANOVDB_DATA_ALIGNMENT) Block {
        std::array<char, NANOVDB_DATA_ALIGNMENT> bytes;
    };

    cml_io_place place_;
    int64_t size_;
    std::vector<Block> blocks_;
};

template <typename Build> using RootData = typename nanovdb::NanoRoot<Build>::DataType;

template <typename Build>
const RootData<Build> &find_root(const Buffer &buffer, const nanovdb::GridData &grid) {
    using Root = RootData<Build>;
    const auto &tree = buffer.at<typename nanovdb::NanoTree<Build>::DataType>(&grid, sizeof grid);
    const auto offset = static_cast<int64_t>(tree.mNodeOffset[3]);
    const uint32_t tiles = buffer.at<Root>(&tree, offset).mTableSize;
    return buffer.at<Root>(&tree, offset, nanovdb::NanoRoot<Build>::memUsage(tiles));
}

// Calls visit(corner, side, value) for each active cube: a voxel, or a tile of any level.
template <typename Build, typename Visit> class Walk {
  public:
    Walk(cml_io_place place, const Buffer &buffer, Visit visit)
        : place_(place), buffer_(buffer), visit_(visit), unvisited_bytes_(buffer.size()) {}

    void root(const RootData<Build> &root) {
        using Upper = nanovdb::NanoUpper<Build>;
        std::set<Index> corners;
        for (uint32_t i = 0; i < root.mTableSize; i++) {
            const auto &tile = *root.tile(i);
            const Index corner = {tile.origin()[0], tile.origin()[1], tile.origin()[2]};
            if (!corners.insert(corner).second) {
                refuse_as_corrupt(place_, "two nodes cover the same voxels");
            }
            if (tile.isChild()) {
                enter<Upper>(&root, tile.child, corner);
            } else if (tile.isActive()) {
                visit_(corner, Upper::DIM, tile.value);
            }
        }
    }

  private:
    template <typename Node> static Index corner_of(uint32_t slot, Index corner) {
        const nanovdb::Coord local = Node::OffsetToLocalCoord(slot);
        const int64_t side = Node::DIM >> Node::LOG2DIM;
        return {corner[0] + local[0] * side, corner[1] + local[1] * side,
                corner[2] + local[2] * side};
    }

    template <typename Node> void enter(const void *parent, int64_t offset, Index corner) {
        using Data = typename Node::DataType;
        const Data &node = buffer_.at<Data>(parent, offset);
        // Without this, a small file whose nodes share their children could take days.
        unvisited_bytes_ -= static_cast<int64_t>(sizeof node);
        if (unvisited_bytes_ < 0) {
            refuse_as_corrupt(place_, "the tree has more nodes than its bytes can hold");
        }
        if constexpr (Node::LEVEL == 0) {
            leaf<Node>(node, corner);
        } else {
            internal<Node>(node, corner);
        }
    }

    template <typename Node> void internal(const typename Node::DataType &node, Index corner) {
        using Child = typename Node::ChildNodeType;
        for (uint32_t slot = 0; slot < Node::SIZE; slot++) {
            if (node.isChild(slot)) {
                enter<Child>(&node, node.mTable[slot].child, corner_of<Node>(slot, corner));
            } else if (node.isActive(slot)) {
                visit_(corner_of<Node>(slot, corner), Child::DIM, node.getValue(slot));
            }
        }
    }

    template <typename Node> void leaf(const typename Node::DataType &node, Index corner) {
        if constexpr (std::is_same_v<Build, nanovdb::FpN>) {
            if (node.bitWidth() > 16) {
                refuse_as_corrupt(place_, "a leaf has more than 16 bits a voxel");
            }
            buffer_.at<typename Node::DataType>(&node, 0, node.memUsage());
        }
        for (uint32_t slot = 0; slot < Node::SIZE; slot++) {
            if (node.mValueMask.isOn(slot)) {
                visit_(corner_of<Node>(slot, corner), 1, node.getValue(slot));
            }
        }
    }

    cml_io_place place_;
    const Buffer &buffer_;
    Visit visit_;
    int64_t unvisited_bytes_;
};

template <typename Build, typename Visit>
void walk(cml_io_place place, const Buffer &buffer, const RootData<Build> &root, Visit visit) {
    Walk<Build, Visit>(place, buffer, visit).root(root);
}

// The checksum's first half covers the transform and the root. Its second half, seldom written,
// differs between platforms, and later minor versions compute both in another way.
template <typename Build>
void check_checksum(cml_io_place place, const nanovdb::GridData &grid,
                    const RootData<Build> &root) {
    const nanovdb::GridChecksum stored(grid.mChecksum);
    if (stored.isEmpty() || grid.mVersion.getMinor() > NANOVDB_MINOR_VERSION_NUMBER) {
        return;
    }
    const auto *end = reinterpret_cast<const uint8_t *>(&root) +
                      nanovdb::NanoRoot<Build>::memUsage(root.mTableSize);
    const auto *start = reinterpret_cast<const uint8_t *>(&grid.mVersion);
    nanovdb::CRC32 checksum;
    checksum(start, end);
    if (checksum.checksum() != stored.crc32(0)) {
        refuse_as_corrupt(place, "the grid does not match its checksum");
    }
}

// ---- The dense grid.

// NanoVDB has a voxel's value at its integer index. We have it at the centre of a cell, so the
// corner of our first cell is at index `first` - 1/2.
void place_cells(cml_io_place place, const nanovdb::Map &map, Index first, cumulus_grid &grid) {
    const std::array<nanovdb::Vec3d, 3> edges = {map.applyJacobian(nanovdb::Vec3d(1, 0, 0)),
                                                 map.applyJacobian(nanovdb::Vec3d(0, 1, 0)),
                                                 map.applyJacobian(nanovdb::Vec3d(0, 0, 1))};
    const nanovdb::Vec3d corner = map.applyMap(nanovdb::Vec3d(static_cast<double>(first[0]) - 0.5,
                                                              static_cast<double>(first[1]) - 0.5,
                                                              static_cast<double>(first[2]) - 0.5));
    // The share of a box's volume that the sheared voxel keeps; rounding leaves 1e-16 of a flat
    // one.
    constexpr double flattest_voxel = 1e-9;
    const double fullness = std::abs(edges[0].cross(edges[1]).dot(edges[2])) /
                            (edges[0].length() * edges[1].length() * edges[2].length());
    if (!(fullness > flattest_voxel) || !std::isfinite(corner.length())) {
        refuse_as_corrupt(place, "the grid's transform is singular or not finite");
    }
    grid.cell_size = std::min({edges[0].length(), edges[1].length(), edges[2].length()});
    if (grid.cell_size < CML_IO_SMALLEST_CELL || grid.cell_size > CML_IO_LARGEST_CELL) {
        throw Refusal{CML_IO_FAIL(place, CUMULUS_ERROR_LIMIT,
                                  "the grid's voxel size is not within 1e-6 to 1e6 metres")};
    }
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            grid.local_from_grid[4 * column + row] = edges[column][row] / grid.cell_size;
        }
        grid.local_from_grid[12 + row] = corner[row];
    }
}

// The box of the active voxels. The one that a file states is optional, and may be stale.
struct Bounds {
    Index first = {INT64_MAX, INT64_MAX, INT64_MAX};
    Index end = {INT64_MIN, INT64_MIN, INT64_MIN};

    void include(Index corner, int64_t side) {
        for (int axis = 0; axis < 3; axis++) {
            first[axis] = std::min(first[axis], corner[axis]);
            end[axis] = std::max(end[axis], corner[axis] + side);
        }
    }
    bool empty() const {
        return first[0] > end[0];
    }
    Index cells() const {
        return {end[0] - first[0], end[1] - first[1], end[2] - first[2]};
    }
};

template <typename Build>
void read_tree(const cml_io_file &file, const Listing &listing, cumulus_grid_file &dense) {
    const cml_io_place place = file.place;
    const Buffer buffer(file, listing);
    const auto &grid = buffer.at<nanovdb::GridData>(nullptr, 0);
    if (!has_magic(&grid.mMagic) || grid.mGridType != listing.meta.gridType) {
        refuse_as_corrupt(place, "the grid is not the one that the header lists");
    }
    const RootData<Build> &root = find_root<Build>(buffer, grid);
    check_checksum<Build>(place, grid, root);
    if (root.mBackground != 0.0F) {
        throw Refusal{CML_IO_FAIL(place, CUMULUS_ERROR_UNSUPPORTED,
                                  "grid \"%s\" has a background other than 0, so it has no edge; "
                                  "convert it to a fog volume",
                                  listing.name.data())};
    }

    Bounds bounds;
    walk<Build>(place, buffer, root,
                [&](Index corner, int64_t side, float /*value*/) { bounds.include(corner, side); });
    if (bounds.empty()) {
        bounds.include({0, 0, 0}, 1);
    }
    const Index first = bounds.first;
    const Index cells = bounds.cells();
    place_cells(place, grid.mMap, first, dense.grid);
    require(cml_io_dense_grid_allocate(place, cells.data(), &dense));

    walk<Build>(place, buffer, root, [&](Index corner, int64_t side, float value) {
        const Index from = {corner[0] - first[0], corner[1] - first[1], corner[2] - first[2]};
        for (int64_t z = from[2]; z < from[2] + side; z++) {
            for (int64_t y = from[1]; y < from[1] + side; y++) {
                std::fill_n(dense.densities + (z * cells[1] + y) * cells[0] + from[0], side, value);
            }
        }
    });
    require(cml_io_dense_grid_check_values(place, &dense, first.data()));
}

// All that can be refused before the grid's bytes take memory.
void check_listing(cml_io_place place, const Listing &grid) {
    if (grid.codec != nanovdb::io::Codec::NONE) {
        throw Refusal{CML_IO_FAIL(place, CUMULUS_ERROR_UNSUPPORTED,
                                  "the file is compressed; write it again with nanovdb_convert, "
                                  "without --zip or --blosc")};
    }
    if (grid.meta.gridClass == nanovdb::GridClass::LevelSet) {
        throw Refusal{CML_IO_FAIL(place, CUMULUS_ERROR_UNSUPPORTED,
                                  "grid \"%s\" is a level set, which holds distances and not "
                                  "densities; convert it to a fog volume",
                                  grid.name.data())};
    }
    const nanovdb::CoordBBox &box = grid.meta.indexBBox;
    if (!box.empty()) {
        Bounds stated;
        stated.include({box[0][0], box[0][1], box[0][2]}, 1);
        stated.include({box[1][0], box[1][1], box[1][2]}, 1);
        require(cml_io_dense_grid_check_cells(place, stated.cells().data()));
    }
}

void read_grid(const cml_io_file &file, cumulus_grid_file &dense) {
    const Listing grid = choose_grid(file.place, list_grids(file));
    check_listing(file.place, grid);
    const nanovdb::GridType type = grid.meta.gridType;
    switch (type) {
    case nanovdb::GridType::Float:
        return read_tree<float>(file, grid, dense);
    case nanovdb::GridType::Fp4:
        return read_tree<nanovdb::Fp4>(file, grid, dense);
    case nanovdb::GridType::Fp8:
        return read_tree<nanovdb::Fp8>(file, grid, dense);
    case nanovdb::GridType::Fp16:
        return read_tree<nanovdb::Fp16>(file, grid, dense);
    case nanovdb::GridType::FpN:
        return read_tree<nanovdb::FpN>(file, grid, dense);
    default:
        throw Refusal{CML_IO_FAIL(
            file.place, CUMULUS_ERROR_UNSUPPORTED,
            "grid \"%s\" holds %s values; only float and quantised float grids are read",
            grid.name.data(), type < nanovdb::GridType::End ? nanovdb::toStr(type) : "unknown")};
    }
}

} // namespace

cumulus_result cml_io_read_nanovdb(const cml_io_file *file, cumulus_grid_file *dense) {
    try {
        read_grid(*file, *dense);
        return CUMULUS_OK;
    } catch (const Refusal &refusal) {
        return refusal.result;
    } catch (const std::exception &) { // all that the containers throw is for want of memory
        return CML_IO_FAIL_MEMORY(file->place);
    }
}
