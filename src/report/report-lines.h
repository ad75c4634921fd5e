/* The columns of each kind of DgReportTable. Each function is a DgReportFillFunc. */
#pragma once

#include "report/report-table.h"

void dg_report_fill_function (DgReportTable *table, DgId row, DgReportLine *line);
void dg_report_fill_caller (DgReportTable *table, DgId call, DgReportLine *line);
void dg_report_fill_callee (DgReportTable *table, DgId call, DgReportLine *line);
void dg_report_fill_event (DgReportTable *table, DgId index, DgReportLine *line);
