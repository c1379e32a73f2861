---
name: Cluster Usage
description: See what you and your group have used, why your jobs wait, and what each queue allows.
# One of the menus that OnDemand shows unless it is told otherwise.
category: Clusters
# For a release that does not take icon.svg.
icon: fas://chart-bar
new_window: false
