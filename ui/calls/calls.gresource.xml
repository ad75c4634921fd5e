<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/deltagrind/Deltagrind/calls">
    <file>menus.ui</file>
    <file>tree-pane.ui</file>
  </gresource>
</gresources>
