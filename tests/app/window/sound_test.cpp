// What OpenAL really mixes, through its wave-file backend.

#include "app/audio/soundscape.h"
#include "shell/files.h"
#include "support/checks.h"
#include "support/programs.h"

#include <QTemporaryDir>

#include <complex>
#include <cstring>
#include <numeric>

using namespace kb;

namespace {

constexpr int kRate = 44100;
constexpr size_t kWindow = kRate / 5;

struct Heard {
    // The loudest fifth of a second in one channel, from 0 to 1.
    float loudness(size_t channel = 0) const
    {
        double most = 0;
        for (size_t start = 0; start + kWindow <= channels[channel].size(); start += kWindow / 4) {
            const float* first = &channels[channel][start];
            most = std::max(most, std::inner_product(first, first + kWindow, first, 0.0));
        }
        return float(std::sqrt(most / kWindow));
    }

    // Of the last fifth of a second.
    double strengthAt(double frequency) const
    {
        std::complex<double> sum;
        for (size_t index = channels[0].size() - kWindow; index < channels[0].size(); ++index) {
            sum += std::polar<double>(1, 2 * kPi * frequency * double(index) / kRate) *
                   double(channels[0][index]);
        }
        return std::abs(sum) / kWindow;
    }

    int strongestNote(int from, int to) const
    {
        return std::ranges::max(std::views::iota(from, to), {},
                                [this](int note) { return strengthAt(note); });
    }

    std::array<std::vector<float>, 2> channels;
};

Picture kartAt(Vec3 velocity)
{
    const Kart kart{.state = KartState::Driving};
    return {.arena = readArena(flatArena(), "flat"),
            .frame = {.karts = {{{kUp * kRideHeight, velocity}, kart}}},
            .confirmed = {.karts = {kart}},
            .followed = FirstSeat,
            .elapsed = Time(1)};
}

// The listener is at the origin, facing -Z. It listens until so much sound has been written.
Heard listenTo(const QString& path, const Picture& picture, float volume = 1)
{
    constexpr qint64 kFrameBytes = 2 * sizeof(float);
    Soundscape sound;
    std::ignore = QTest::qWaitFor([&] { return sound.isAudible(); }, kPatienceMs);
    const qint64 start = QFileInfo(path).size();
    sound.follow(picture, {{0, 1, 0}, {0, 1, -1}}, volume);
    std::ignore = QTest::qWaitFor(
        [&] { return QFileInfo(path).size() - start > kFrameBytes * kRate * 6 / 10; }, kPatienceMs);
    const std::string file = readFile(path, 1 << 26);
    Heard heard;
    for (size_t at = file.find("data") + 8, index = 0; at + sizeof(float) <= file.size();
         at += sizeof(float)) {
        std::memcpy(&heard.channels[index++ % 2].emplace_back(), &file[at], sizeof(float));
    }
    return heard;
}

Picture emptyArena()
{
    return {.arena = readArena(flatArena(), "flat"), .elapsed = kTickTime};
}

} // namespace

class SoundTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        static const QTemporaryDir kFolder;
        setProperty("wave", kFolder.filePath("out.wav"));
        writeFile(
            kFolder.filePath("alsoft.conf"),
            QString("frequency = %1\nchannels = stereo\nsample-type = float32\n[wave]\nfile = %2\n")
                .arg(kRate)
                .arg(property("wave").toString())
                .toUtf8());
        qputenv("ALSOFT_CONF", kFolder.filePath("alsoft.conf").toUtf8());
        qputenv("ALSOFT_DRIVERS", "wave");
    }

    void theEngineNoteRisesWithSpeed()
    {
        const QString wave = property("wave").toString();
        VERIFY_WITHIN(listenTo(wave, kartAt({})).strongestNote(30, 400), 53, 59);
        VERIFY_WITHIN(listenTo(wave, kartAt({0, 0, -20})).strongestNote(30, 400), 157, 165);
    }

    void onlyASlideSqueals()
    {
        const auto highNote = [&](Vec3 velocity) {
            const Heard heard = listenTo(property("wave").toString(), kartAt(velocity));
            return heard.strengthAt(heard.strongestNote(1200, 1320));
        };
        QVERIFY(highNote({8, 0, 0}) > 5 * highNote({0, 0, -8}));
    }

    void shotsAndBlastsComeFromWhereTheyAre()
    {
        const QString wave = property("wave").toString();
        const auto blastAt = [&](Vec3 place) {
            Picture picture = emptyArena();
            picture.events = {{.kind = Event::Kind::Blast, .position = Fixed3::from(place)}};
            return listenTo(wave, picture);
        };
        const Heard left = blastAt({-12, 1, 0});
        QVERIFY(left.loudness(0) > 0.05F && left.loudness(0) > 3 * left.loudness(1));
        VERIFY_WITHIN(blastAt({-60, 1, 0}).loudness(0) / left.loudness(0), 0.1F, 0.35F);

        Picture picture = emptyArena();
        picture.frame.shots = {{.owner = FirstSeat, .position = {8, 1, 0}}};
        const Heard right = listenTo(wave, picture);
        QVERIFY(right.loudness(1) > 0.01F && right.loudness(1) > 3 * right.loudness(0));
    }

    void theVolumeScalesEverythingDownToSilence()
    {
        const QString wave = property("wave").toString();
        const float full = listenTo(wave, kartAt({})).loudness();
        VERIFY_WITHIN(listenTo(wave, kartAt({}), 0.5F).loudness() / full, 0.2F, 0.3F);
        QCOMPARE(listenTo(wave, kartAt({}), 0).loudness(), 0.0F);
        QCOMPARE(listenTo(wave, emptyArena()).loudness(), 0.0F);
    }

    void withoutADeviceTheGameRunsSilently()
    {
        const QTemporaryDir home;
        qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
        qputenv("XDG_RUNTIME_DIR", home.path().toUtf8());
        qputenv("ALSOFT_DRIVERS", "alsa");
        qputenv("ALSA_CONFIG_PATH", home.filePath("none").toUtf8());
        Program app("kartbattle",
                    {"--bots", "1", "--autopilot", "--size", "480x270", "--exit-after", "3"});
        QCOMPARE(app.finish(), 0);
        QCOMPARE(app.errors, "");
    }
};

QTEST_MAIN(SoundTest)
#include "sound_test.moc"
