// Where the bits of a snapshot go.
#pragma once

#include "app/match/director.h"

namespace kb {

class SnapshotPanel : public QWidget {
public:
    explicit SnapshotPanel(Director& director);

    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Part {
        QString name;
        QColor colour;
        double bits;
    };

    void refresh();
    void foldCrowd();

    Director& m_director;
    QString m_heading;
    std::vector<Part> m_parts;
};

} // namespace kb
