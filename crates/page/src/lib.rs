//! Self-contained HTML pages, with typeset maths and charts.
