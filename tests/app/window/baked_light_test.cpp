#include "app/view/baked_light.h"
#include "support/checks.h"
#include "support/sandbox.h"

using namespace kb;

class BakedLightTest : public QObject {
    Q_OBJECT

private slots:
    void aWallShadesTheGroundBehindItButNotWhatFliesAbove()
    {
        BakedLight light;
        light.bake(*readArena(flatArena() + boxAt({100, 0, 0}, {2, 20, 60}), "wall"));
        QVERIFY(!light.isSunlit({92, 0.5F, 0}));
        QVERIFY(light.isSunlit({92, 25, 0}));
        QVERIFY(light.isSunlit({112, 0.5F, 0}));
    }

    // The edge is found as the shaders do, where the map falls to a little above the ground.
    void aSlantingEdgeHasNoSteps()
    {
        BakedLight light;
        light.bake(*readArena(flatArena() + boxAt({100, 0, 0}, {20, 7, 300}, 3), "wall"));
        const QByteArray texels = light.sun.textureData();
        const int size = light.sun.size().width();
        const auto* heights = reinterpret_cast<const uint16_t*>(texels.data());
        const float edge = 8.3F / 40 * 0xffff;
        std::vector<float> places; // in cells
        for (int z = size / 2 - 60; z < size / 2 + 60; ++z) {
            const std::span row(heights + z * size, size);
            const auto in = std::ranges::find_if(row, [&](float height) { return height > edge; });
            QVERIFY(in != row.end());
            places.push_back(float(in - row.begin()) + shareOf(edge, in[-1], in[0]));
        }
        const float slant = (places.back() - places.front()) / float(places.size() - 1);
        VERIFY_WITHIN(std::abs(slant), 0.045F, 0.06F);
        for (size_t row = 1; row < places.size(); ++row) {
            VERIFY_WITHIN(places[row] - places[row - 1] - slant, -0.12F, 0.12F);
        }
    }
};

QTEST_APPLESS_MAIN(BakedLightTest)
#include "baked_light_test.moc"
