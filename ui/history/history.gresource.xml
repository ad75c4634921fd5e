<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/deltagrind/Deltagrind/history">
    <file>chart-pane.ui</file>
    <file>history-page.ui</file>
    <file>history.css</file>
    <file>profile-list.ui</file>
    <file>trend-table.ui</file>
    <file>menus.ui</file>
  </gresource>
</gresources>
