#include "arena/lettering.h"

#include <array>
#include <cctype>

namespace kb {
namespace {

constexpr std::string_view kLetters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ ";
// An octal digit for each of five rows, from the top, and in it a bit for each of three columns.
constexpr std::array<uint16_t, kLetters.size()> kGlyphs{
    075557, 026227, 071747, 071317, 055711, 074717, 074757, 071222, 075757, 075717,
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152,
    055655, 044447, 057755, 075555, 025552, 065644, 025563, 065655, 034216, 072222,
    055557, 055552, 055775, 055255, 055222, 071247, 000000};
constexpr int kRows = 5;
constexpr int kColumns = 3;

} // namespace

std::optional<Shape> letteringShape(std::string_view text, float height)
{
    const float cell = height / kRows;
    const float left = (1 - float(text.size() * (kColumns + 1))) * cell / 2;
    Shape shape;
    for (size_t index = 0; index < text.size(); ++index) {
        const size_t glyph = kLetters.find(char(std::toupper(uint8_t(text[index]))));
        if (glyph == std::string_view::npos) {
            return std::nullopt;
        }
        for (int bit = 0; bit < kRows * kColumns; ++bit) {
            if ((kGlyphs[glyph] >> bit & 1) != 0) {
                const int column = int(index) * (kColumns + 1) + kColumns - 1 - bit % kColumns;
                const int row = bit / kColumns;
                const Vec3 low{left + float(column) * cell, float(row) * cell, 0};
                const Vec3 high = low + Vec3{cell, cell, 0};
                shape.emplace_back(low, Vec3{high.x, low.y, 0}, high);
                shape.emplace_back(low, high, Vec3{low.x, high.y, 0});
            }
        }
    }
    return shape;
}

} // namespace kb
