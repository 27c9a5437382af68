#include "app/panels/netcode_panel.h"

#include "app/panels/widgets.h"
#include "app/workbench/parameter_row.h"
#include "net/view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QGroupBox>
#include <QTimer>

namespace kb {
namespace {

template <class Owner>
struct Toggle {
    const char* title;
    bool Owner::* flag;
    const char* help;
};

constexpr auto kSwitches = std::to_array<Toggle<Switches>>({
    {"Prediction", &Switches::prediction, "Off, your kart answers a round trip late."},
    {"Reconciliation", &Switches::reconciliation, "Off, your kart drifts away from the server's."},
    {"Interpolation", &Switches::interpolation, "Off, other karts jump from snapshot to snapshot."},
    {"Smoothing", &Switches::smoothing, "Off, every correction shows at once."},
    {"Lag compensation", &Switches::lagCompensation, "Off, you must aim where a kart really is."},
});

constexpr auto kOverlays = std::to_array<Toggle<OverlayChoice>>({
    {"Server pose", &OverlayChoice::serverGhosts, "Green: each kart in the newest snapshot."},
    {"Predicted pose", &OverlayChoice::predictedGhosts,
     "Pink: each kart in the predicted present."},
    {"Drawn pose", &OverlayChoice::drawnGhosts, "White: the hull of each kart as it is drawn."},
    {"Rewound hits", &OverlayChoice::hitSpheres,
     "Where the server put a target to judge a hit, in the shooter's colour."},
    {"Wheel rays", &OverlayChoice::wheelRays,
     "Green where a wheel touches, red where it does not."},
});

QCheckBox* addBox(QGridLayout& grid, const char* title, const char* help, bool checked)
{
    auto* box = new QCheckBox(title);
    box->setToolTip(help);
    box->setChecked(checked);
    grid.addWidget(box, grid.count() / 2, grid.count() % 2);
    return box;
}

void keepTransportInTitle(QGroupBox& group, Director& director)
{
    auto* timer = new QTimer(&group);
    timer->callOnTimeout([&director, &group, title = group.title(), before = int64_t{0}]() mutable {
        if (!group.isVisible()) {
            return;
        }
        LiveMatch* live = director.live();
        const bool isPlaying = live && live->standing().status == Status::Playing;
        const int64_t datagrams = isPlaying ? live->tally().datagrams : 0;
        const bool overUdp = std::exchange(before, datagrams) < datagrams;
        group.setTitle(title + (!isPlaying ? "" : overUdp ? ", over UDP" : ", over the WebSocket"));
    });
    timer->start(std::chrono::milliseconds(500));
}

QGroupBox* makeSwitches(Director& director)
{
    auto* group = new QGroupBox("This client");
    keepTransportInTitle(*group, director);
    auto* grid = new QGridLayout(group);
    auto* view = new QComboBox;
    for (const std::string_view name : kViewNames) {
        view->addItem(toQt(name));
    }
    view->setCurrentIndex(int(director.settings().view));
    QObject::connect(view, &QComboBox::currentIndexChanged, &director, [&director](int index) {
        director.changeSettings([index](ClientSettings& settings) { settings.view = View(index); });
    });
    grid->addWidget(new QLabel("View of other karts"), 0, 0);
    grid->addWidget(view, 0, 1);

    for (const Toggle<Switches>& toggle : kSwitches) {
        QObject::connect(addBox(*grid, toggle.title, toggle.help, true), &QCheckBox::toggled,
                         &director, [&director, &toggle](bool on) {
                             director.changeSettings([&](ClientSettings& settings) {
                                 settings.switches.*toggle.flag = on;
                             });
                         });
    }
    QCheckBox* skew = addBox(*grid, "Skew the engine",
                             "Puts this client's engine force 1% off: a desync to practise on.",
                             director.settings().skew);
    QObject::connect(skew, &QCheckBox::toggled, &director, [&director](bool on) {
        director.changeSettings([on](ClientSettings& settings) { settings.skew = on; });
    });
    return group;
}

QGroupBox* makeOverlays(OverlayChoice& overlays)
{
    auto* group = new QGroupBox("In the arena");
    auto* grid = new QGridLayout(group);
    for (const Toggle<OverlayChoice>& toggle : kOverlays) {
        QObject::connect(addBox(*grid, toggle.title, toggle.help, false), &QCheckBox::toggled,
                         group, [&overlays, &toggle](bool on) { overlays.*toggle.flag = on; });
    }
    return group;
}

} // namespace

NetcodePanel::NetcodePanel(Director& director, OverlayChoice& overlays)
{
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(2);
    layout->addWidget(makeSwitches(director));
    layout->addWidget(makeOverlays(overlays));
    for (size_t index = 0; index < kParameters.size(); ++index) {
        if (kParameters[index].group() == "net") {
            layout->addWidget(new ParameterRow(director.tuning(), index));
        }
    }
    layout->addStretch();
}

} // namespace kb
