<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/deltagrind/Deltagrind/comparison">
    <file>call-pane.ui</file>
    <file>comparison-page.ui</file>
    <file>comparison.css</file>
    <file>event-choice.ui</file>
    <file>findings-list.ui</file>
    <file>function-table.ui</file>
    <file>join-form.ui</file>
    <file>load-progress.ui</file>
    <file>rules-form.ui</file>
    <file>totals.ui</file>
    <file>view-area.ui</file>
    <file>cause-pane.ui</file>
    <file>menus.ui</file>
  </gresource>
</gresources>
