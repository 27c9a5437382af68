// The designer's real widgets, by real mouse and keys.

#include "app/workbench/telemetry_panel.h"
#include "app/workbench/tyre_curve.h"
#include "seated.h"
#include "support/checks.h"

#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QQmlExtensionPlugin>
#include <QSlider>
#include <QTableWidget>
#include <QToolButton>

Q_IMPORT_QML_PLUGIN(KartBattlePlugin)

using namespace kb;

namespace {

constexpr auto kMine = "# Mine\r\n[engine]\r\nforce = 3000 # brisk\r\n";

template <class Part>
Part* partOf(App& app, const char* parameter)
{
    return app.window.findChild<QWidget*>(parameter)->findChild<Part*>();
}

void dragForce(App& app)
{
    auto* slider = partOf<QSlider>(app, "engine.force");
    const int handle = 7 + (slider->width() - 14) * slider->value() / slider->maximum();
    drag(slider, {handle, slider->height() / 2}, {slider->width() + 20, slider->height() / 2});
}

void type(App& app, const char* parameter, const QString& text)
{
    click(partOf<QLineEdit>(app, parameter));
    xdotool("key ctrl+a type " + text);
    xdotool("key Return");
}

QString contentOf(const QString& path)
{
    return asText(readFile(path, 1 << 20));
}

QString textOf(App& app, const char* label)
{
    return app.window.findChild<QLabel*>(label)->text();
}

PlayOptions withPreset(const QString& path)
{
    PlayOptions options = aloneOnTheFlat();
    options.match.tuningSource = path;
    return options;
}

// A dialog runs a loop of its own, so what is to be done in it is laid down beforehand.
template <class Dialog>
void onNext(QObject& owner, const std::function<void(Dialog&)>& act)
{
    auto* timer = new QTimer(&owner);
    QObject::connect(timer, &QTimer::timeout, timer, [timer, act] {
        if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
            timer->stop();
            act(*dialog);
        }
    });
    timer->start(20);
}

} // namespace

class WorkbenchTest : public QObject {
    Q_OBJECT

private slots:
    void dragUndoSaveAndReopen()
    {
        const Desktop desktop;
        const QString path = desktop.folder.filePath("mine.toml");
        writeFile(path, QByteArray(kMine));
        {
            App app(Layout::Tune, withPreset(path));
            app.director.play();
            EVENTUALLY(app.isDriving());
            dragForce(app);
            EVENTUALLY(app.picture().tuning["engine.force"] == 8000);
            QCOMPARE(app.director.tuning().slot(0).history().count(), 1);
            xdotool("key ctrl+z");
            EVENTUALLY(app.picture().tuning["engine.force"] == 3000);
            xdotool("key ctrl+shift+z");
            EVENTUALLY(app.picture().tuning["engine.force"] == 8000);
            xdotool("key ctrl+s");
            EVENTUALLY(!app.director.tuning().slot(0).isModified());
            QCOMPARE(contentOf(path), QString(kMine).replace("3000", "8000"));
            QCOMPARE(app.director.live()->tally().desyncs, 0);
        }
        App again(Layout::Tune);
        auto* open = again.window.findChild<QToolButton*>("open");
        QTimer::singleShot(300, [] { xdotool("key Up Return"); }); // the recent file is last
        click(open);
        EVENTUALLY(partOf<QLineEdit>(again, "engine.force")->text() == "8000");
    }

    void searchFindsByEffectAndResetRestoresTheStandard()
    {
        Seated seated(Layout::Tune);
        click(seated.window.findChild<QLineEdit*>("search"));
        xdotool("type tail-happy");
        EVENTUALLY(!partOf<QSlider>(seated, "engine.force")->isVisible());
        auto* reset = partOf<QToolButton>(seated, "tyres.rear_bias");
        QVERIFY(partOf<QSlider>(seated, "tyres.rear_bias")->isVisible() && !reset->isVisible());
        type(seated, "tyres.rear_bias", "0.95");
        EVENTUALLY(seated.picture().tuning["tyres.rear_bias"] == 0.95F && reset->isVisible());
        click(reset);
        EVENTUALLY(seated.picture().tuning == Tuning{});
    }

    void aLocaleWithADecimalCommaChangesTheFieldsButNotTheFile()
    {
        QLocale::setDefault(QLocale::German);
        const auto restore = qScopeGuard([] { QLocale::setDefault(QLocale::c()); });
        Seated seated(Layout::Tune);
        QCOMPARE(partOf<QLineEdit>(seated, "tyres.grip")->text(), "1,4");
        type(seated, "engine.force", "3.500");
        type(seated, "tyres.grip", "1,75");
        EVENTUALLY(seated.picture().tuning["tyres.grip"] == 1.75F);
        QCOMPARE(seated.picture().tuning["engine.force"], 2700.0F);
        VERIFY_CONTAINS(seated.director.tuning().slot(0).text(), "grip = 1.75\n");
    }

    void theTyreCurvesHandlesSetItsValuesInOneStep()
    {
        Seated seated(Layout::Tune);
        auto* curve = seated.window.findChild<TyreCurve*>();
        const QPoint peak = curve->placeOf(TyreCurve::Peak).toPoint();
        drag(curve, peak, peak + QPoint(15, -30));
        EVENTUALLY(seated.picture().tuning["tyres.peak_slip"] > 9 &&
                   seated.picture().tuning["tyres.grip"] > 1.6F);
        EVENTUALLY(QLineF(curve->placeOf(TyreCurve::Peak), peak + QPoint(15, -30)).length() < 2);
        QCOMPARE(seated.director.tuning().slot(0).history().count(), 1);
    }

    void flippingWhileDrivingShowsInTheSheetTheDiffAndTheGhost()
    {
        Seated seated(Layout::Tune, withPreset("heavy"));
        auto* sheet = seated.window.findChild<QTableWidget*>("handling");
        EVENTUALLY(sheet->item(0, 1)->text() == "26.17 m/s" &&
                   sheet->item(0, 2)->text() == "22.33 m/s");
        xdotool("keydown w");
        EVENTUALLY(seated.window.findChild<TelemetryPanel*>()->latest().value_or(
                       TelemetryPanel::Reading{})[0][0] > 15);
        xdotool("key F5");
        EVENTUALLY(textOf(seated, "ghostSummary").contains("under A. The ghost has B"));
        VERIFY_CONTAINS(textOf(seated, "ghostSummary"), "1 m off after");

        xdotool("key F4");
        EVENTUALLY(seated.picture().tuning == Tuning{});
        QVERIFY(seated.holds(kFullThrottle));
        xdotool("keyup w");
        seated.window.findChild<QDockWidget*>("Differences")->raise();
        auto* differences = seated.window.findChild<QTableWidget*>("differences");
        EVENTUALLY(differences->rowCount() > 10);
        QCOMPARE(differences->item(0, 1)->text() + " " + differences->item(0, 2)->text(),
                 "3900 2700");
    }

    void aimingSetsTheParameterAndTheSheetAgrees()
    {
        Seated seated(Layout::Tune);
        click(seated.window.findChild<QLineEdit*>("wanted"));
        xdotool("key 3 0 Return");
        EVENTUALLY(seated.picture().tuning["engine.force"] > 4500);
        EVENTUALLY(seated.window.findChild<QTableWidget*>("handling")->item(0, 1)->text() ==
                   "30.00 m/s");
    }

    void aFileEditedOutsideReloadsAndABrokenOneChangesNothing()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("mine.toml");
        writeFile(path, QByteArray(kMine));
        Seated seated(Layout::Tune, withPreset(path));
        type(seated, "body.mass", "300");
        EVENTUALLY(seated.picture().tuning["body.mass"] == 300);

        writeFile(path, QByteArray(kMine).replace("3000", "4000") + "# New\r\n");
        EVENTUALLY(seated.picture().tuning["engine.force"] == 4000);
        QCOMPARE(seated.picture().tuning["body.mass"], 300.0F);

        const QByteArray broken = QByteArray(kMine).replace("3000", "4,5") + "# Precious\r\n";
        writeFile(path, broken);
        EVENTUALLY(textOf(seated, "notice") ==
                   "mine.toml:3: write decimals with a point, not a comma");
        QCOMPARE(seated.director.tuning().values()["engine.force"], 4000.0F);
        VERIFY_CONTAINS(complaintOf([&] { seated.director.tuning().slot(0).saveAs(path); }),
                        "Nothing was saved");
        QCOMPARE(contentOf(path), broken);
    }

    void quittingAsksAboutUnsavedWork()
    {
        Seated seated(Layout::Tune);
        const QString path = seated.folder.filePath("new.toml");
        seated.director.tuning().set({{0, 5000}});
        onNext<QMessageBox>(seated.window,
                            [](QMessageBox& box) { box.button(QMessageBox::Cancel)->click(); });
        QVERIFY(!seated.window.close());

        onNext<QMessageBox>(seated.window,
                            [](QMessageBox& box) { box.button(QMessageBox::Save)->click(); });
        onNext<QFileDialog>(seated.window, [&](QFileDialog& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
            static_cast<QDialog&>(dialog).accept();
        });
        QVERIFY(seated.window.close());
        QCOMPARE(loadTuning(path)["engine.force"], 5000.0F);
    }

    void unsavedWorkSurvivesAKilledApp()
    {
        const Desktop desktop;
        const QString path = desktop.folder.filePath("mine.toml");
        writeFile(path, QByteArray(kMine));
        QPoint field;
        {
            App model(Layout::Tune);
            field = partOf<QLineEdit>(model, "body.mass")->mapTo(&model.window, QPoint(8, 8));
        }
        Program doomed("kartbattle", {"--layout", "tune", "--size", "640x360", "--tuning", path});
        xdotool(QString("search --sync --all --onlyvisible --pid %1 --name KartBattle "
                        "windowactivate --sync")
                    .arg(doomed.processId()));
        const QDir recovery(desktop.folder.filePath("kartbattle/kartbattle/recovery"));
        const auto typeUntilKept = [&] {
            xdotool(QString("getactivewindow mousemove --window %") +
                    QString("1 %1 %2 click 1 sleep 0.3 key ctrl+a 3 3 3 Return sleep 0.5")
                        .arg(field.x())
                        .arg(field.y()));
            return !QDir(recovery.path()).entryList({"*.json"}).isEmpty();
        };
        EVENTUALLY(typeUntilKept());
        // Work is not offered while its owner lives.
        QVERIFY(!App(Layout::Tune).window.findChild<QPushButton*>("restore")->isVisible());
        doomed.kill();
        doomed.finish();

        App app(Layout::Tune);
        QCOMPARE(app.director.tuning().values(), Tuning{});
        click(app.window.findChild<QPushButton*>("restore"));
        EVENTUALLY(app.director.tuning().values()["body.mass"] == 333);
        QCOMPARE(app.director.tuning().slot(0).source(), path);
        QCOMPARE(contentOf(path), kMine);
    }

    void aGuestSeesTheHostsValuesAndChangesOnlyTheCamera()
    {
        const Desktop desktop;
        const RunningServer server;
        Visitor host(server.address("/new"), {2, 0, flatArena(), loadTuning("heavy")});
        EVENTUALLY(host.isSeated());
        App guest(Layout::Tune);
        guest.director.play(server.address(host.roomPath()));
        EVENTUALLY(partOf<QLineEdit>(guest, "body.mass")->text() == "400");
        QVERIFY(!partOf<QSlider>(guest, "body.mass")->isEnabled());
        partOf<QSlider>(guest, "camera.distance")->setValue(0);
        QCOMPARE(guest.director.settings().local["camera.distance"], 3.0F);

        // The room is inherited as it is, and the guest's own preset is none the worse.
        host.player.leave();
        EVENTUALLY(partOf<QSlider>(guest, "body.mass")->isEnabled());
        QCOMPARE(guest.director.tuning().values()["body.mass"], 400.0F);
        guest.director.leave();
        QCOMPARE(guest.director.tuning().values()["body.mass"], 200.0F);
    }

    void aSavedArenaReloadsUnderTheKartAndABrokenOneIsNamed()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("yard.toml");
        writeFile(path, flatArena());
        Seated seated(Layout::Tune,
                      {.match = {.arena = loadArena(path), .arenaSource = path}, .bots = 0});
        const Vec3 place = seated.kart().position();
        const std::string edited = flatArena() + boxAt({50, 0, 0}, {2, 2, 2});
        // Faster than the room takes them.
        for (const std::string& text : {edited + "# 1", edited + "# 2", edited}) {
            writeFile(path, text);
            QTest::qWait(150);
        }
        EVENTUALLY(seated.picture().arena->source == edited);
        QVERIFY(seated.kart().position() == place);
        writeFile(path, edited + "colour = 1\n");
        EVENTUALLY(
            textOf(seated, "notice").endsWith("unknown name 'colour'; did you mean 'color'?"));
        QCOMPARE(seated.picture().arena->source, edited);
    }
};

QTEST_MAIN(WorkbenchTest)
#include "workbench_test.moc"
