---
name: Cluster Usage
description: See what you and your group have used, why your jobs wait, and what each queue allows.
# One of the menus that OnDemand shows unless it is told otherwise.
category: Clusters
new_window: false
